package dev.kith.models.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/**
 * The one gate between vector and scalar code. Where the JVM cannot compile the Vector API to
 * vector instructions it emulates them, many times slower than plain loops, so the gate stays shut
 * there and logs why. {@code -Dkith.scalar=true} shuts it anywhere.
 */
public final class Simd {
  private static final String REQUESTED = "kith.scalar is set";
  private static final @Nullable String OBSTACLE = obstacle();
  private static final int BITS = OBSTACLE == null ? Width.preferred() : 0;

  static {
    if (OBSTACLE != null) {
      System.getLogger(Simd.class.getName())
          .log(OBSTACLE.equals(REQUESTED) ? Level.DEBUG : Level.WARNING, describe());
    }
  }

  private Simd() {}

  /** Whether classes that use the Vector API may be loaded. */
  public static boolean enabled() {
    return BITS > 0;
  }

  /** The width of a vector: 128, 256 or 512, or 0 for scalar code. */
  public static int bits() {
    return BITS;
  }

  /** One line for users: the vector width, or why there is none. */
  public static String describe() {
    return enabled() ? BITS + "-bit vectors" : "scalar code, which is slower: " + OBSTACLE;
  }

  private static @Nullable String obstacle() {
    if (Boolean.getBoolean("kith.scalar")) {
      return REQUESTED;
    }
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      return "Java was started without --add-modules jdk.incubator.vector";
    }
    try {
      String obstacle = HotSpot.obstacle();
      return obstacle == null && Width.preferred() < 128
          ? "vectors are narrower than 128 bits"
          : obstacle;
    } catch (IllegalArgumentException | LinkageError e) {
      return "this JVM is not HotSpot with the C2 compiler and the jdk.management module";
    }
  }

  /** A class of its own, so that the gate loads without the management module. */
  private static final class HotSpot {
    private static final HotSpotDiagnosticMXBean VM =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);

    static @Nullable String obstacle() {
      boolean stopsEarly = is("TieredCompilation") && number("TieredStopAtLevel") < 4;
      if (!is("UseCompiler") || stopsEarly || flag("CompilationMode").equals("quick-only")) {
        return "the optimising compiler (C2) is turned off";
      }
      String processor = System.getProperty("os.arch", "");
      if ((processor.equals("amd64") || processor.equals("x86_64")) && number("UseAVX") < 2) {
        return "the processor lacks AVX2, or it is turned off";
      }
      return is("UseFMA") ? null : "the processor lacks fused multiply-add, or it is turned off";
    }

    private static boolean is(String name) {
      return Boolean.parseBoolean(flag(name));
    }

    private static int number(String name) {
      return Integer.parseInt(flag(name));
    }

    private static String flag(String name) {
      return VM.getVMOption(name).getValue();
    }
  }

  /** A class of its own, so that the gate loads without the vector module. */
  private static final class Width {
    static int preferred() {
      return Math.min(512, FloatVector.SPECIES_PREFERRED.vectorBitSize());
    }
  }
}
