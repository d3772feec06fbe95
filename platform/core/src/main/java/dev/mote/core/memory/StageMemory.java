package dev.mote.core.memory;

import dev.mote.core.neighbours.EntryLists;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.Particles;
import dev.mote.kernel.call.EntrySlots;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the particles of this process remember in one stage. A pass that advances the memory writes
 * to spare arrays, so a failed step only swaps the old ones back. A pass that repeats the forces
 * starts from what the last advancing one found, and changes nothing.
 */
@SuppressWarnings("ReferenceEquality") // Which arrays are in use, not what they hold.
public final class StageMemory implements Workers.Task {
  /** Everything that a failed step puts back. */
  private static final class Contents {
    EntryKeys keys;
    MemoryValues found = new MemoryValues(0);
    MemoryValues latest = found;

    /** By id: records that came from a checkpoint or another rank. They override the entries. */
    Map<Long, double[]> arrivals = Map.of();

    Contents(EntryKeys keys) {
      this.keys = keys;
    }

    void copy(Contents other) {
      keys = other.keys;
      found = other.found;
      latest = other.latest;
      arrivals = other.arrivals;
    }

    boolean holds(Object part) {
      return part == keys || part == found || part == latest;
    }
  }

  final MemoryLayout layout;
  private final Particles particles;
  private final Workers workers;
  private final RecordMatcher[] matchers;
  private final EntryKeys noKeys;
  private final Contents now;
  private final Contents saved;

  /** What the pass under way reads and writes. */
  private final Contents pass;

  private final List<EntryKeys> allKeys = new ArrayList<>();
  private final List<MemoryValues> allValues = new ArrayList<>();
  private EntryLists lists = new EntryLists();
  private boolean advancing;
  private final double[] initial;

  StageMemory(MemoryLayout layout, Particles particles, Workers workers) {
    this.layout = layout;
    this.particles = particles;
    this.workers = workers;
    matchers = new RecordMatcher[workers.threads()];
    Arrays.setAll(matchers, _ -> new RecordMatcher(layout));
    initial = layout.initial().stream().mapToDouble(Double::doubleValue).toArray();
    noKeys = new EntryKeys(layout);
    now = new Contents(noKeys);
    saved = new Contents(noKeys);
    pass = new Contents(noKeys);
  }

  /** The same memory for the particles of a snapshot, which may only repeat the forces. */
  StageMemory sharedWith(Particles snapshot) {
    StageMemory copy = new StageMemory(layout, snapshot, workers);
    copy.now.copy(now);
    copy.begin();
    return copy;
  }

  /**
   * Gives the entries of some lists their memory, and room for what a pass makes of it.
   *
   * @param compact whether the pass reads and writes the compact form
   */
  public void bind(EntryLists entries, boolean advances, boolean compact) {
    lists = entries;
    advancing = advances;
    pass.copy(now);
    pass.found = advances ? now.latest : now.found;
    if (!now.keys.describes(lists) || (pass.found.compact && !compact)) {
      pass.keys = spareKeys();
      pass.keys.fill(lists, particles, layout.walls());
      pass.found = spareValues(false);
      for (int index = 0; index < initial.length; index++) {
        int start = pass.found.start(index);
        Arrays.fill(pass.found.numbers, start, start + lists.length(), initial[index]);
      }
      findAgain();
    }
    if (compact && !pass.found.compact) {
      pass.found.describePlain(lists.length());
    }
    pass.latest = spareValues(compact);
    pass.arrivals = Map.of();
    lists.bind(EntrySlots.memory(0), pass.found.numbers, pass.latest.numbers);
    lists.blocks.inputPlane = pass.found.plane;
    lists.blocks.outputPlane = pass.latest.plane;
    lists.bind(EntrySlots.HEADERS, pass.found.headers, pass.latest.headers);
    lists.bind(EntrySlots.INITIAL, initial, initial);
  }

  /** Takes each particle's memory from its old entries, or from the records that it came with. */
  private void findAgain() {
    workers.rows(now.keys.rows(), this);
    if (!now.arrivals.isEmpty()) {
      now.arrivals.forEach(this::takeArrival);
    }
  }

  private void takeArrival(long id, double[] all) {
    int row = particles.ids.rowOf((double) id);
    if (row < 0) {
      return;
    }
    RecordMatcher matcher = matchers[0];
    DoubleArrayList records = matcher.records;
    for (int at = 0; at < all.length; at += layout.recordLength()) {
      records.addElements(records.size(), all, at, layout.keyLength());
      records.addElements(records.size(), all, at + layout.offset(advancing), initial.length);
      matcher.endRecord();
    }
    matcher.assign(lists, row, pass.keys.keys, pass.found);
  }

  /** Takes rows of the old lists. */
  @Override
  public void run(int worker, int from, int to) {
    RecordMatcher matcher = matchers[worker];
    MemoryValues source = advancing ? now.latest : now.found;
    for (int oldRow = from; oldRow < to; oldRow++) {
      long id = now.keys.idAt(oldRow);
      int row = particles.ids.rowOf((double) id);
      if (row < 0 || (!now.arrivals.isEmpty() && now.arrivals.containsKey(id))) {
        continue;
      }
      long places = now.keys.placesAt(oldRow);
      for (int entry = (int) (places >>> 32); entry < (int) places; entry += EntryLists.STRIDE) {
        if (source.placeOf(entry) >= 0) {
          appendKey(entry, matcher.records);
          append(source, entry, matcher.records);
          matcher.endRecord();
        }
      }
      matcher.assign(lists, row, pass.keys.keys, pass.found);
    }
  }

  /** Keeps what the pass has written. */
  public void advance() {
    now.copy(pass);
  }

  /** For when no pair is in range. */
  public void forget() {
    now.keys = noKeys;
    now.arrivals = Map.of();
  }

  private EntryKeys spareKeys() {
    for (int i = 0; i < allKeys.size(); i++) {
      if (isSpare(allKeys.get(i))) {
        return allKeys.get(i);
      }
    }
    allKeys.add(new EntryKeys(layout));
    return allKeys.getLast();
  }

  private MemoryValues spareValues(boolean compact) {
    int spare = 0;
    while (spare < allValues.size() && !isSpare(allValues.get(spare))) {
      spare++;
    }
    if (spare == allValues.size()) {
      allValues.add(new MemoryValues(initial.length));
    }
    allValues.get(spare).reset(lists, particles.count(), compact);
    return allValues.get(spare);
  }

  private boolean isSpare(Object part) {
    return !now.holds(part) && !saved.holds(part) && !pass.holds(part);
  }

  /**
   * Replaces the contents of a list by a particle's records. Blank ones about particles are left
   * out.
   */
  void read(long id, DoubleArrayList records) {
    records.clear();
    double[] arrived = now.arrivals.isEmpty() ? null : now.arrivals.get(id);
    if (arrived != null) {
      records.addElements(0, arrived);
      return;
    }
    long places = now.keys.placesOf(id);
    for (int entry = (int) (places >>> 32); entry < (int) places; entry += EntryLists.STRIDE) {
      int start = records.size();
      appendKey(entry, records);
      append(now.found, entry, records);
      append(now.latest, entry, records);
      if (!layout.walls()
          && layout.isInitial(records.elements(), start + layout.offset(false))
          && layout.isInitial(records.elements(), start + layout.offset(true))) {
        records.size(start);
      }
    }
  }

  private void appendKey(int entry, DoubleArrayList records) {
    for (double[] key : now.keys.keys) {
      records.add(key[entry]);
    }
  }

  private void append(MemoryValues values, int entry, DoubleArrayList records) {
    int place = values.placeOf(entry);
    for (int index = 0; index < initial.length; index++) {
      records.add(place < 0 ? initial[index] : values.numbers[values.start(index) + place]);
    }
  }

  /** Takes all records of a particle that has come from elsewhere. */
  void admit(long id, double[] records) {
    if (now.arrivals == saved.arrivals || now.arrivals.isEmpty()) {
      now.arrivals = new HashMap<>(now.arrivals);
    }
    now.arrivals.put(id, records);
  }

  void begin() {
    saved.copy(now);
  }

  void rollBack() {
    now.copy(saved);
  }
}
