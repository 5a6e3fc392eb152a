package dev.kith.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import dev.kith.job.Key;
import dev.kith.job.Work;
import dev.kith.storage.api.Listener;
import dev.kith.storage.api.Progress;
import dev.kith.types.TypeModel;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Times the phases that it passes on to another listener. The times are kept with a model's work,
 * for a later report; the model itself holds none, so that its bytes depend on no clock.
 */
public final class PhaseTimes implements Listener {
  private static final Gson JSON = new Gson();
  private static final TypeToken<LinkedHashMap<String, Double>> SECONDS = new TypeToken<>() {};

  /** The jobs whose times are kept. */
  public enum Step {
    TRAINING,
    PREDICTION
  }

  private final Listener listener;
  private Map<String, Double> seconds = new LinkedHashMap<>();

  public PhaseTimes(Listener listener) {
    this.listener = listener;
  }

  @Override
  public void progress(Progress progress) {
    if (progress.finished()) {
      synchronized (this) {
        seconds.merge(progress.phase(), progress.elapsed().toNanos() / 1e9, Double::sum);
      }
    }
    listener.progress(progress);
  }

  @Override
  public void notice(String message) {
    listener.notice(message);
  }

  @Override
  public boolean cancelled() {
    return listener.cancelled();
  }

  /** Forgets the phases so far, and returns them. */
  public synchronized Map<String, Double> restart() {
    Map<String, Double> past = seconds;
    seconds = new LinkedHashMap<>();
    return past;
  }

  /** Keeps the phases so far. One that was repeated found its work done, so its longest counts. */
  public void keep(Work work, TypeModel model, Step step) {
    Key key = key(model);
    Map<String, Double> longest = find(work, name(model, step), key);
    restart().forEach((phase, time) -> longest.merge(phase, time, Math::max));
    work.save(name(model, step), key, JSON.toJson(longest).getBytes(UTF_8));
  }

  /** Seconds by phase, in the order in which they first ran. */
  static Map<String, Double> of(Work work, TypeModel model) {
    Key key = key(model);
    Map<String, Double> all = new LinkedHashMap<>();
    for (Step step : Step.values()) {
      find(work, name(model, step), key)
          .forEach((phase, time) -> all.merge(phase, time, Double::sum));
    }
    return all;
  }

  private static Map<String, Double> find(Work work, String name, Key key) {
    return work.find(name, key)
        .map(json -> JSON.fromJson(new String(json, UTF_8), SECONDS))
        .orElseGet(LinkedHashMap::new);
  }

  private static String name(TypeModel model, Step step) {
    return "times-" + step.name().toLowerCase(Locale.ROOT) + "-" + model.info().options().method();
  }

  private static Key key(TypeModel model) {
    return Key.EMPTY.andBytes(model.toBytes());
  }
}
