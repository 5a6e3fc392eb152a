package dev.kith.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.models.kernel.Kernels;
import dev.kith.models.kernel.Simd;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gate's verdict, and the arithmetic behind it, in JVMs started with other flags. */
class GateTest {
  private static final String MODULE = "--add-modules=jdk.incubator.vector";

  /** Prints the verdict, and a digest of a training that goes through every kernel. */
  static final class Probe {
    private Probe() {}

    static void main() {
      System.out.println(Simd.describe() + "; " + Simd.bits() + "; digest " + digest());
    }

    static int digest() {
      CommCnn shape = new CommCnn(5, 3, 2);
      Data data = new Data(shape, 9, 1, x -> x[0] > 0 ? 1 : 0);
      Recipe recipe = new Recipe(9, 0.01, 0.01, 0.1, 0.1, 2, 1);
      float[] weights = Training.fit(shape, data, recipe, Runner.SERIAL).weights;
      for (int i = 0; i < 100; i++) {
        weights[i] = Math.abs(weights[i]);
      }
      Kernels.log1p(weights, 0, 100);
      return Arrays.hashCode(weights);
    }
  }

  private static String probe(String flags) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags.split(" ", -1)));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Probe.class.getName()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @ParameterizedTest
  @CsvSource({
    "-Xshare:auto, without --add-modules",
    MODULE + " -Dkith.scalar=true, kith.scalar is set",
    MODULE + " -Xint, (C2) is turned off",
    MODULE + " -XX:TieredStopAtLevel=1, (C2) is turned off",
    MODULE + " -XX:-UseFMA, lacks",
    "--limit-modules=jdk.incubator.vector " + MODULE + ", jdk.management"
  })
  void fallsBackAndSaysWhy(String flags, String reason) throws Exception {
    assertThat(probe(flags)).contains("scalar code", reason, "; 0; digest");
  }

  @ParameterizedTest
  @CsvSource({"-XX:MaxVectorSize=16, 128", "-XX:UseAVX=2, 256"})
  void narrowerVectorsGiveTheSameBits(String flag, int bits) throws Exception {
    assumeTrue(Simd.bits() > bits && !System.getProperty("os.arch").equals("aarch64"));
    assertThat(probe(MODULE + " " + flag))
        .contains(bits + "-bit vectors; " + bits + "; digest " + Probe.digest());
  }
}
