package dev.kith.api;

import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Why a tie has its type. Maps by type are in the model's order.
 *
 * @param type null if the tie was too doubtful to have one
 * @param given whether the type is a label, and no prediction
 * @param evidence null if the type is given
 * @param sides the source's, then the target's
 * @param events the latest of the pair's {@code eventCount} events, oldest first
 */
public record Explanation(
    String source,
    String target,
    @Nullable String type,
    float confidence,
    boolean given,
    Map<String, Float> probabilities,
    @Nullable String subtype,
    int commonFriends,
    Map<String, Float> interactions,
    @Nullable Reasons evidence,
    List<Side> sides,
    int eventCount,
    List<Event> events) {

  /**
   * How the probability of a type comes about: it is {@code typical} plus all the weights.
   *
   * @param type the type that the model chose, also if the choice was too doubtful to stand
   * @param typical its mean probability over a sample of the graph's ties
   * @param reasons the weightiest first, whether for or against
   */
  public record Reasons(String type, float typical, List<Reason> reasons) {}

  /** A piece of evidence, and how much probability it adds or takes away. */
  public record Reason(String name, float weight) {}

  /**
   * The tie as one end sees it.
   *
   * @param attributes those that are known
   * @param communities how many local communities the ego's friends form
   * @param tightness that of the other end
   * @param community the one that holds the other end
   */
  public record Side(
      String ego,
      Map<String, String> attributes,
      int friends,
      int communities,
      float tightness,
      Community community) {}

  /**
   * A local community.
   *
   * @param number as in the table of communities
   * @param type the commonest among the ego's ties into it; null if none of them has one
   * @param purity the share of those ties that have that type
   * @param probabilities their means over those ties
   * @param scores from the community alone: CommCNN's probabilities, or the margins of locec-xgb;
   *     empty for other methods
   * @param members the tightest first
   */
  public record Community(
      int number,
      @Nullable String type,
      float purity,
      Map<String, Float> probabilities,
      Map<String, Float> scores,
      List<Member> members) {}

  /** A member of a local community, and the ego's tie to them. */
  public record Member(
      String id, float tightness, @Nullable String type, float confidence, boolean given) {}

  /**
   * A payment, gift or call.
   *
   * @param attention its share of the model's attention; null unless the model attends to it
   */
  public record Event(
      OffsetDateTime time, String sender, @Nullable Double amount, @Nullable Float attention) {}
}
