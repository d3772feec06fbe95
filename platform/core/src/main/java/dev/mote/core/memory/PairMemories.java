package dev.mote.core.memory;

import dev.mote.api.Checkpoint;
import dev.mote.api.Field;
import dev.mote.api.StageSpec;
import dev.mote.core.parallel.Communicator;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.core.state.Differences;
import dev.mote.core.state.Store;
import dev.mote.core.state.Stores;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.DoubleBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;

/** The memory of every stage that has one, by the stage's name. */
public final class PairMemories implements Store {
  /** What the first rank asks of the others when it saves; see {@link #gather}. */
  public static final int REQUEST = 50;

  private final Particles particles;
  private final Communicator communicator;
  private final Workers workers;
  private final DoubleArrayList records = new DoubleArrayList();

  /** In one order on every rank. */
  private final SortedMap<String, StageMemory> byName = new TreeMap<>();

  private List<StageMemory> all = List.of();

  public PairMemories(Particles particles, Communicator communicator, Workers workers) {
    this.particles = particles;
    this.communicator = communicator;
    this.workers = workers;
  }

  /** Lets a snapshot read what the particles of its original remember. */
  public void shareWith(PairMemories snapshot) {
    Map<String, StageMemory> shared = new HashMap<>();
    byName.forEach((name, memory) -> shared.put(name, memory.sharedWith(snapshot.particles)));
    snapshot.use(shared);
  }

  /**
   * Keeps a memory for each of the stages that will run. One that was redefined with the same
   * numbers goes on.
   */
  public void follow(List<StageSpec> stages) {
    Map<String, StageMemory> kept = new HashMap<>();
    for (StageSpec spec : stages) {
      if (!spec.memory().isEmpty()) {
        kept.put(spec.name(), of(spec));
      }
    }
    use(kept);
  }

  private void use(Map<String, StageMemory> memories) {
    byName.clear();
    byName.putAll(memories);
    all = List.copyOf(byName.values());
  }

  /** A stage's memory, which is a blank one until its first step. */
  public StageMemory of(StageSpec spec) {
    MemoryLayout layout = MemoryLayout.of(spec);
    StageMemory known = byName.get(spec.name());
    return known != null && known.layout.equals(layout)
        ? known
        : new StageMemory(layout, particles, workers);
  }

  /** It is another object whenever {@link #of} may give another answer. */
  public Object version() {
    return all;
  }

  /** Call it before the id of a removed particle is used again. */
  public void forget() {
    all.forEach(StageMemory::forget);
  }

  @Override
  public void begin() {
    for (int i = 0; i < all.size(); i++) {
      all.get(i).begin();
    }
  }

  @Override
  public void rollBack() {
    for (int i = 0; i < all.size(); i++) {
      all.get(i).rollBack();
    }
  }

  @Override
  public long hash(long hash) {
    long[] sum = new long[1];
    byName.forEach((name, memory) -> sum[0] += hash(name, memory));
    if (!all.isEmpty()) {
      communicator.sum(sum);
    }
    return hash + sum[0];
  }

  private long hash(String name, StageMemory memory) {
    MemoryLayout layout = memory.layout;
    long sum = 0;
    for (int row = 0; row < particles.count(); row++) {
      memory.read(particles.id(row), records);
      for (int start = 0; start < records.size(); start += layout.recordLength()) {
        long own = Stores.mix(name.hashCode(), particles.get(Field.ID, row));
        for (int place = 0; place < layout.recordLength(); place++) {
          boolean counts = place < layout.keyLength() || place >= layout.offset(true);
          own = counts ? Stores.mix(own, records.getDouble(start + place)) : own;
        }
        sum += layout.isInitial(records.elements(), start + layout.offset(true)) ? 0 : own;
      }
    }
    return sum;
  }

  @Override
  public void emigrate(int row, DoubleConsumer out) {
    for (StageMemory memory : all) {
      memory.read(particles.id(row), records);
      out.accept(records.size());
      records.forEach(out);
    }
  }

  @Override
  public void immigrate(int row, DoubleBuffer in) {
    for (StageMemory memory : all) {
      double[] arrived = new double[(int) in.get()];
      in.get(arrived);
      memory.admit(particles.id(row), arrived);
    }
  }

  /** One memory's records from all ranks, each after its particle's id. It is collective. */
  public double[] gather(int index) {
    return communicator.ask(
        REQUEST,
        index,
        0,
        () -> {
          StageMemory memory = all.get(index);
          int length = memory.layout.recordLength();
          DoubleArrayList own = new DoubleArrayList();
          for (int row = 0; row < particles.count(); row++) {
            memory.read(particles.id(row), records);
            for (int start = 0; start < records.size(); start += length) {
              own.add(particles.get(Field.ID, row));
              own.addElements(own.size(), records.elements(), start, length);
            }
          }
          return communicator.gather(own.toDoubleArray(), own.size());
        });
  }

  @Override
  public void save(Checkpoint checkpoint) {
    List<String> names = List.copyOf(byName.keySet());
    SavedPairMemory.save(
        IntStream.range(0, all.size())
            .mapToObj(index ->
                new SavedPairMemory(names.get(index), all.get(index).layout, gather(index)))
            .toList(),
        checkpoint);
  }

  @Override
  public Runnable restoring(Checkpoint checkpoint, Differences differences) {
    List<SavedPairMemory> saved = SavedPairMemory.read(checkpoint);
    return () -> {
      Map<String, StageMemory> restored = new HashMap<>();
      for (SavedPairMemory one : saved) {
        StageMemory memory = new StageMemory(one.layout(), particles, workers);
        one.byParticle()
            .forEach((id, own) -> {
              if (particles.ids.rowOf(id.doubleValue()) >= 0) {
                memory.admit(id, own.toDoubleArray());
              }
            });
        restored.put(one.stage(), memory);
      }
      use(restored);
    };
  }
}
