package dev.mote.core.stages;

import dev.mote.api.Checkpoint;
import dev.mote.api.Require;
import dev.mote.core.stages.StageList.Entry;
import dev.mote.core.stages.StageList.Plan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What a checkpoint holds of each stage, by name. */
final class SavedStages {
  record Saved(boolean enabled, double owed) {}

  private final Map<String, Saved> unapplied;

  SavedStages(Map<String, Saved> stages) {
    unapplied = new LinkedHashMap<>(stages);
  }

  static void save(Plan plan, Checkpoint checkpoint) {
    List<Entry> entries = plan.entries();
    checkpoint.putTexts("stages", names(plan));
    checkpoint.putWholes(
        "stages.enabled", entries.stream().mapToLong(entry -> entry.enabled() ? 1 : 0).toArray());
    checkpoint.putNumbers(
        "stages.owed", entries.stream().mapToDouble(entry -> entry.stage().owed).toArray());
  }

  static SavedStages read(Checkpoint checkpoint) {
    List<String> names = checkpoint.texts("stages");
    long[] enabled = checkpoint.wholes("stages.enabled", names.size());
    double[] owed = checkpoint.numbers("stages.owed", names.size());
    Map<String, Saved> stages = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      stages.put(
          names.get(i), new Saved(enabled[i] != 0, Require.finite("a spawn fraction", owed[i])));
    }
    return new SavedStages(stages);
  }

  private static List<String> names(Plan plan) {
    return plan.entries().stream().map(entry -> entry.stage().name()).toList();
  }

  /** Tells how a plan differs, unless it is still empty, and returns whether it is alike. */
  boolean compare(Plan plan, Consumer<String> differs) {
    List<String> own = names(plan);
    List<String> saved = List.copyOf(unapplied.keySet());
    if (!own.isEmpty() && !own.equals(saved)) {
      differs.accept("the stages are " + own + ", but were " + saved + " at the checkpoint");
    }
    return own.equals(saved);
  }

  /** Gives a stage its switch and its fraction, the first time that its name comes up. */
  Entry apply(Entry entry) {
    Saved saved = unapplied.remove(entry.stage().name());
    if (saved == null) {
      return entry;
    }
    entry.stage().owed = saved.owed();
    return new Entry(entry.stage(), saved.enabled());
  }
}
