package dev.mote.core.stages;

import dev.mote.api.Checkpoint;
import dev.mote.api.Require;
import dev.mote.core.stages.Plan.Entry;
import dev.mote.core.state.Differences;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a checkpoint holds of each stage, by name. */
final class SavedStages {
  record Saved(boolean enabled, double owed) {}

  private final Map<String, Saved> unapplied;

  SavedStages(Map<String, Saved> stages) {
    unapplied = new LinkedHashMap<>(stages);
  }

  static void save(Plan plan, Checkpoint checkpoint) {
    List<Entry> entries = plan.entries();
    checkpoint.putTexts("stages", plan.names());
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

  /** Tells how a plan differs, unless it is still empty. */
  void compare(Plan plan, Differences differences) {
    List<String> own = plan.names();
    List<String> saved = List.copyOf(unapplied.keySet());
    if (!own.isEmpty() && !own.equals(saved)) {
      differences.warn("the stages are " + own + ", but were " + saved + " at the checkpoint");
    }
    if (!own.equals(saved)) {
      differences.invalidateForces();
    }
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
