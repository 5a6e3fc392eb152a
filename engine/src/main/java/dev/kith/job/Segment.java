package dev.kith.job;

import static java.util.Comparator.comparingLong;

import dev.kith.work.WorkLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One file of a pass's column: the values of the arcs in {@code [startArc, endArc)}, which are
 * consecutive {@link Ranges}. Its metadata holds, for each range, the end arc and the tallies. Its
 * name and bytes depend on the interval alone, so two processes that write it write the same file.
 * Segments may overlap, if a pass ran with two shard counts at once.
 */
record Segment(Path file, long startArc, long endArc) {
  private static final Pattern NAME = Pattern.compile("(\\d{1,18})-(\\d{1,18})");

  static Segment of(Path entry, long startArc, long endArc) {
    return new Segment(entry.resolve(startArc + "-" + endArc), startArc, endArc);
  }

  /** Lists the segments of a column by start arc, the longest first. */
  static List<Segment> list(Path entry, long arcCount) {
    return WorkLayout.listChildren(entry).stream()
        .map(file -> NAME.matcher(WorkLayout.getName(file)))
        .filter(Matcher::matches)
        .map(name -> of(entry, Long.parseLong(name.group(1)), Long.parseLong(name.group(2))))
        .filter(segment -> segment.startArc < segment.endArc && segment.endArc <= arcCount)
        .sorted(comparingLong(Segment::startArc).thenComparingLong(segment -> -segment.endArc))
        .toList();
  }

  /** Selects, from a {@link #list}, segments that cover every arc. Returns empty at a gap. */
  static Optional<List<Segment>> selectCover(List<Segment> segments, long arcCount) {
    List<Segment> cover = new ArrayList<>();
    long coveredArcs = 0;
    for (Segment segment : segments) {
      if (segment.startArc <= coveredArcs && segment.endArc > coveredArcs) {
        cover.add(segment);
        coveredArcs = segment.endArc;
      }
    }
    return coveredArcs == arcCount ? Optional.of(cover) : Optional.empty();
  }
}
