package dev.kith.storage.ingest;

import dev.kith.storage.api.ResourceException;
import java.util.List;
import java.util.stream.Collectors;

/** Readies the JVM for Chronicle Map, before any of that library's classes is loaded. */
final class OffHeapAccess {
  private static final List<String> OPENED =
      List.of(
          "java.base/java.lang",
          "java.base/java.lang.reflect",
          "java.base/sun.nio.ch",
          "java.base/jdk.internal.ref",
          "jdk.compiler/com.sun.tools.javac.file");

  private OffHeapAccess() {}

  static void prepare() {
    if (OffHeapAccess.class.getResource("/net/openhft/chronicle/map/ChronicleMap.class") == null) {
      throw new ResourceException(
          "The ids do not fit the heap. Give Java more with -Xmx, or let Kith keep them off the heap: add net.openhft:chronicle-map to the class path.");
    }
    if (!OPENED.stream().allMatch(OffHeapAccess::isOpen)) {
      throw new ResourceException(
          "The ids do not fit the heap. Give Java more with -Xmx, or let Kith keep them off the heap with"
              + OPENED.stream()
                  .map(name -> " --add-opens=" + name + "=ALL-UNNAMED")
                  .collect(Collectors.joining()));
    }
    // The artifact that reports usage is left out of the build. This covers a host program that has
    // it.
    System.setProperty("chronicle.analytics.disable", "true");
    System.setProperty("chronicle.announcer.disable", "true");
  }

  private static boolean isOpen(String name) {
    int slash = name.indexOf('/');
    return ModuleLayer.boot()
        .findModule(name.substring(0, slash))
        .filter(module -> module.isOpen(name.substring(slash + 1), OffHeapAccess.class.getModule()))
        .isPresent();
  }
}
