package dev.mote.core.engine;

import dev.mote.api.Checkpoint;
import dev.mote.api.Records;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.state.Differences;
import dev.mote.core.state.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Stream;

/**
 * The recorded time series. Each keeps ever fewer of its points, so memory stays flat in a long
 * run.
 */
final class RecordedSeries implements Records, Store {
  private static final int MOST_POINTS = 2048;

  private static final class One {
    List<Sample> kept = new ArrayList<>();
    Sample last;
    long recorded;
    long stride = 1;

    One(Sample first) {
      last = first;
    }

    /** Gives what puts the series back as it is now. */
    Runnable undo() {
      List<Sample> oldKept = kept;
      int oldSize = kept.size();
      Sample oldLast = last;
      long oldRecorded = recorded;
      long oldStride = stride;
      return () -> {
        kept = new ArrayList<>(oldKept.subList(0, oldSize));
        last = oldLast;
        recorded = oldRecorded;
        stride = oldStride;
      };
    }

    void add(Sample sample) {
      last = sample;
      if (recorded++ % stride == 0) {
        kept.add(sample);
      }
      if (kept.size() == MOST_POINTS) {
        // A new list, since an undo may need the old one.
        List<Sample> thinned = new ArrayList<>();
        for (int i = 0; i < MOST_POINTS; i += 2) {
          thinned.add(kept.get(i));
        }
        kept = thinned;
        stride *= 2;
      }
    }
  }

  private final Map<String, One> all = new LinkedHashMap<>();
  private final List<ObjDoubleConsumer<String>> listeners = new ArrayList<>();
  private final LongSupplier step;

  /** For each series that has had a point since {@link #begin}. */
  private final Map<String, Runnable> undos = new HashMap<>();

  RecordedSeries(LongSupplier step) {
    this.step = step;
  }

  @Override
  public synchronized void begin() {
    undos.clear();
  }

  /** A step that fails keeps its points, which may help to find the cause. */
  @Override
  public void rollBack() {}

  @Override
  public synchronized void rollBackInterrupted() {
    undos.values().forEach(Runnable::run);
  }

  @Override
  public synchronized void record(String name, double value) {
    Sample sample = new Sample(step.getAsLong(), value);
    undos.computeIfAbsent(
        name, _ -> all.containsKey(name) ? all.get(name).undo() : () -> all.remove(name));
    all.computeIfAbsent(name, _ -> new One(sample)).add(sample);
    listeners.forEach(listener -> listener.accept(name, value));
  }

  @Override
  public synchronized void listen(ObjDoubleConsumer<String> listener) {
    ClassLoader loader = ContextLoader.current();
    listeners.add((name, value) -> ContextLoader.run(loader, () -> listener.accept(name, value)));
  }

  @Override
  public synchronized Map<String, Double> last() {
    Map<String, Double> last = new LinkedHashMap<>();
    all.forEach((name, one) -> last.put(name, one.last.value()));
    return Collections.unmodifiableMap(last);
  }

  @Override
  public synchronized List<Sample> history(String name) {
    One one = all.get(name);
    if (one == null) {
      return List.of();
    }
    List<Sample> samples = new ArrayList<>(one.kept);
    if (!samples.getLast().equals(one.last)) {
      samples.add(one.last);
    }
    return Collections.unmodifiableList(samples);
  }

  @Override
  public synchronized void save(Checkpoint checkpoint) {
    checkpoint.putTexts("records", List.copyOf(all.keySet()));
    int index = 0;
    for (One one : all.values()) {
      String entry = "records." + index++;
      List<Sample> samples = Stream.concat(one.kept.stream(), Stream.of(one.last)).toList();
      checkpoint.putWholes(entry + ".counts", one.recorded, one.stride);
      checkpoint.putWholes(entry + ".steps", samples.stream().mapToLong(Sample::step).toArray());
      checkpoint.putNumbers(
          entry + ".values", samples.stream().mapToDouble(Sample::value).toArray());
    }
  }

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    Map<String, One> saved = new LinkedHashMap<>();
    for (String name : checkpoint.texts("records")) {
      saved.put(name, read(checkpoint, "records." + saved.size()));
    }
    return () -> {
      synchronized (this) {
        all.clear();
        all.putAll(saved);
      }
    };
  }

  private static One read(Checkpoint checkpoint, String entry) {
    long[] counts = checkpoint.wholes(entry + ".counts", 2);
    long[] steps = checkpoint.wholes(entry + ".steps");
    double[] values = checkpoint.numbers(entry + ".values", steps.length);
    int kept = steps.length - 1;
    if (kept < 1 || kept >= MOST_POINTS || counts[1] < 1) {
      throw Checkpoint.damaged(entry, "is not a series");
    }
    One one = new One(new Sample(steps[kept], values[kept]));
    for (int i = 0; i < kept; i++) {
      one.kept.add(new Sample(steps[i], values[i]));
    }
    one.recorded = counts[0];
    one.stride = counts[1];
    return one;
  }
}
