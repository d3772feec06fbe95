package dev.mote.core;

import dev.mote.api.Records;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.ObjDoubleConsumer;

/**
 * The recorded time series. Each keeps ever fewer of its points, so memory stays flat in a long
 * run.
 */
final class Series implements Records {
  private static final int MOST_POINTS = 2048;

  private static final class One {
    final List<Sample> kept = new ArrayList<>();
    Sample last;
    long recorded;
    long stride = 1;

    One(Sample first) {
      last = first;
    }

    void add(Sample sample) {
      last = sample;
      if (recorded++ % stride == 0) {
        kept.add(sample);
      }
      if (kept.size() == MOST_POINTS) {
        for (int i = 0; i < MOST_POINTS / 2; i++) {
          kept.set(i, kept.get(2 * i));
        }
        kept.subList(MOST_POINTS / 2, MOST_POINTS).clear();
        stride *= 2;
      }
    }
  }

  private final Map<String, One> all = new LinkedHashMap<>();
  private final List<ObjDoubleConsumer<String>> listeners = new ArrayList<>();
  private final LongSupplier step;

  Series(LongSupplier step) {
    this.step = step;
  }

  @Override
  public synchronized void record(String name, double value) {
    Sample sample = new Sample(step.getAsLong(), value);
    all.computeIfAbsent(name, _ -> new One(sample)).add(sample);
    listeners.forEach(listener -> listener.accept(name, value));
  }

  @Override
  public synchronized void listen(ObjDoubleConsumer<String> listener) {
    listeners.add(listener);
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
}
