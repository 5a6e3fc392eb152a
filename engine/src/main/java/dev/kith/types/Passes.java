package dev.kith.types;

import dev.kith.api.Method;
import dev.kith.api.Shard;
import dev.kith.baselines.Factors;
import dev.kith.storage.api.UsageException;
import java.util.List;
import java.util.stream.Stream;

/** The passes of a method that can be run in shards, in the order that it runs them. */
public final class Passes {
  private Passes() {}

  public static List<String> ofTraining(Method method) {
    return switch (method) {
      case KITH -> List.of("division", FirstStage.NETWORK, FirstStage.BELIEFS);
      case ECONOMIX -> List.of("division", Factors.PASS);
      default -> List.of("division");
    };
  }

  public static List<String> ofPrediction(Method method) {
    return Stream.concat(ofTraining(method).stream(), Stream.of("scores", Shard.ROWS)).toList();
  }

  static void require(Shard shard, List<String> passes) {
    if (!passes.contains(shard.pass())) {
      throw new UsageException(
          "This job has no pass \""
              + shard.pass()
              + "\". Its passes are: "
              + String.join(", ", passes)
              + ".");
    }
  }
}
