package dev.kith.types;

import dev.kith.api.Evidence;
import dev.kith.events.Log;
import dev.kith.features.Circles;
import dev.kith.features.CommunityScores;
import dev.kith.features.CommunitySummary;
import dev.kith.features.Ego;
import dev.kith.features.FeatureGroup;
import dev.kith.features.GroupTypes;
import dev.kith.features.Habits;
import dev.kith.features.Joined;
import dev.kith.features.NearbyLabels;
import dev.kith.features.OwnBelief;
import dev.kith.features.RuleMatches;
import dev.kith.features.Smoothing;
import dev.kith.features.Ties;
import dev.kith.features.Triangles;
import dev.kith.features.Votes;
import dev.kith.features.Walks;
import dev.kith.features.WordScores;
import dev.kith.job.ArcColumn;
import dev.kith.labels.Taxonomy;
import dev.kith.models.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the default method's stages read. The first reads {@link #facts} and {@link #learnt}, the
 * second {@link #beliefs} and {@link #votes}.
 */
record KithFeatures(Set<Evidence> evidence, Taxonomy taxonomy) {

  FeatureGroup facts(Ego ego) {
    Ties ties = new Ties(ego, evidence.contains(Evidence.TRIANGLES));
    List<FeatureGroup> groups = new ArrayList<>(List.of(ties));
    if (evidence.contains(Evidence.TRIANGLES)) {
      groups.add(new Triangles(ego, ties));
    }
    if (evidence.contains(Evidence.COMMUNITIES)) {
      groups.add(new CommunitySummary(ego, ties));
    }
    GroupTypes rules = ego.columns().groupTypes();
    if (rules != null) {
      groups.add(new RuleMatches(ego, rules));
    }
    Log log = ego.columns().log();
    if (log != null) {
      boolean triangles = evidence.contains(Evidence.TRIANGLES);
      groups.add(new Habits(ego, log, triangles, evidence.contains(Evidence.COMMUNITIES)));
      if (triangles && ego.columns().countsEvents()) {
        groups.add(new Walks(ego));
      }
    }
    return new Joined(groups);
  }

  /** What earlier networks say, which are null where left out. The dated features come last. */
  FeatureGroup learnt(Ego ego, @Nullable Network commCnn, @Nullable Network words) {
    List<FeatureGroup> groups = new ArrayList<>();
    if (commCnn != null) {
      groups.add(CommunityScores.of(ego, commCnn));
    }
    Log log = ego.columns().log();
    if (log != null && words != null) {
      groups.add(new WordScores(ego, log, words));
    }
    return new Joined(groups);
  }

  /** These start with the edge's own logits, which the second stage corrects. */
  FeatureGroup beliefs(Ego ego, ArcColumn beliefs) {
    List<FeatureGroup> groups = new ArrayList<>(List.of(new OwnBelief(ego, beliefs)));
    if (evidence.contains(Evidence.SMOOTHING)) {
      groups.add(new Smoothing(ego, beliefs));
    }
    return new Joined(groups);
  }

  FeatureGroup votes(Ego ego, NearbyLabels nearby) {
    List<FeatureGroup> groups = new ArrayList<>(List.of(nearby));
    if (evidence.contains(Evidence.VOTES)) {
      groups.add(new Votes(ego, nearby, taxonomy.channels()));
    }
    if (evidence.contains(Evidence.CIRCLES)) {
      groups.add(new Circles(ego, nearby, taxonomy.channels()));
    }
    return new Joined(groups);
  }
}
