package dev.kith.api;

import dev.kith.storage.api.UsageException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * How to train a model of types.
 *
 * @param matrixRows the paper's k: how many of a community's tightest members CommCNN sees
 * @param evidence the groups of features that {@link Method#KITH} may use, and the parts of {@link
 *     Method#CASM}
 * @param sequenceModel how {@link Method#CASM} reads events
 * @param rules for {@link Method#GROUP_NAMES}, and as more evidence for {@link Method#KITH}
 */
public record TrainOptions(
    Method method,
    Divider divider,
    int matrixRows,
    Set<Evidence> evidence,
    SequenceModel sequenceModel,
    List<Rule> rules) {
  public static final TrainOptions DEFAULTS =
      new TrainOptions(
          Method.KITH,
          Divider.AUTO,
          20,
          EnumSet.allOf(Evidence.class),
          SequenceModel.CASM,
          List.of());

  private static final int MAX_MATRIX_ROWS = 200;

  public TrainOptions {
    if (matrixRows < 1 || matrixRows > MAX_MATRIX_ROWS) {
      throw new UsageException(
          "The rows of a community's matrix must be from 1 to "
              + MAX_MATRIX_ROWS
              + ", not "
              + matrixRows
              + ".");
    }
    rules = List.copyOf(rules);
    Set<Evidence> inOrder = EnumSet.noneOf(Evidence.class);
    inOrder.addAll(evidence);
    evidence = Collections.unmodifiableSet(inOrder);
  }

  public TrainOptions withMethod(Method method) {
    return new TrainOptions(method, divider, matrixRows, evidence, sequenceModel, rules);
  }

  public TrainOptions withDivider(Divider divider) {
    return new TrainOptions(method, divider, matrixRows, evidence, sequenceModel, rules);
  }

  public TrainOptions withMatrixRows(int matrixRows) {
    return new TrainOptions(method, divider, matrixRows, evidence, sequenceModel, rules);
  }

  public TrainOptions withEvidence(Set<Evidence> evidence) {
    return new TrainOptions(method, divider, matrixRows, evidence, sequenceModel, rules);
  }

  public TrainOptions withSequenceModel(SequenceModel sequenceModel) {
    return new TrainOptions(method, divider, matrixRows, evidence, sequenceModel, rules);
  }

  public TrainOptions withRules(List<Rule> rules) {
    return new TrainOptions(method, divider, matrixRows, evidence, sequenceModel, rules);
  }

  /**
   * Rejects a setting that differs from its default although {@link #method} does not have it.
   * Training calls this. The constructor does not, because a saved model may hold such a setting.
   *
   * @throws UsageException naming the setting
   */
  public void validate() {
    requireApplicable("divider", divider == DEFAULTS.divider || hasDivider());
    requireApplicable("matrixRows", matrixRows == DEFAULTS.matrixRows || hasCommCnn());
    requireApplicable(
        "sequenceModel", sequenceModel == DEFAULTS.sequenceModel || method == Method.CASM);
    requireApplicable("rules", rules.isEmpty() || acceptsRules());
    // The set either starts from all groups and removes some, or lists only this method's own.
    Set<Evidence> applicable = getApplicableEvidence();
    Set<Evidence> foreign = EnumSet.allOf(Evidence.class);
    foreign.removeAll(applicable);
    requireApplicable(
        "evidence " + evidence,
        evidence.containsAll(foreign)
            || (!applicable.isEmpty() && applicable.containsAll(evidence)));
  }

  private void requireApplicable(String setting, boolean isApplicable) {
    if (!isApplicable) {
      throw new UsageException(
          "The setting %s does not apply to the method %s with these options."
              .formatted(setting, method));
    }
  }

  /** These options with the default for each setting that {@link #method} does not have. */
  public TrainOptions resetInapplicable() {
    Set<Evidence> retained = EnumSet.allOf(Evidence.class);
    retained.removeAll(getApplicableEvidence());
    retained.addAll(evidence);
    return new TrainOptions(
        method,
        hasDivider() ? divider : DEFAULTS.divider,
        hasCommCnn() ? matrixRows : DEFAULTS.matrixRows,
        retained,
        method == Method.CASM ? sequenceModel : DEFAULTS.sequenceModel,
        acceptsRules() ? rules : List.of());
  }

  /** The groups of features or parts that this method and sequence model can leave out. */
  public Set<Evidence> getApplicableEvidence() {
    if (method != Method.CASM) {
      return method == Method.KITH ? EnumSet.range(Evidence.TRIANGLES, Evidence.DATES) : Set.of();
    }
    return switch (sequenceModel) {
      case CASM -> EnumSet.range(Evidence.AMOUNT_DATE_GRAPH, Evidence.SIDE);
      case ATTENTION_ONLY -> EnumSet.range(Evidence.USER_ATTENTION, Evidence.SIDE);
      default -> EnumSet.range(Evidence.USER_GRAPH, Evidence.SIDE);
    };
  }

  /** Whether the method reads local communities, so that {@link #divider} matters. */
  public boolean hasDivider() {
    return method == Method.KITH || method == Method.LOCEC_CNN || method == Method.LOCEC_XGB;
  }

  /** Whether {@link #rules} matter. */
  public boolean acceptsRules() {
    return method == Method.KITH || method == Method.GROUP_NAMES;
  }

  /** Whether {@link #matrixRows} matters. */
  public boolean hasCommCnn() {
    return method == Method.LOCEC_CNN
        || (method == Method.KITH && evidence.contains(Evidence.COMM_CNN));
  }
}
