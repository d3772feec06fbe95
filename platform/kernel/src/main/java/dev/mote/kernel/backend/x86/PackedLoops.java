package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.Operand.register;

import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.Batches.Over;
import dev.mote.kernel.backend.Batches.Part;
import dev.mote.kernel.backend.Packing;
import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.LoopWriter.Round;
import dev.mote.kernel.backend.x86.Operand.Memory;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import dev.mote.kernel.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the three parts of a {@link Packing}, for one batch. Of p's values the sieve packs only
 * the lane that they are in, since they are the same in every round.
 */
final class PackedLoops {
  private final VectorUnit unit;
  private final Assembler code;
  private final LoopWriter loops;
  private final BatchLoops batch;
  private final Packing packing;
  private final Loop loop;
  private final Node inRange;
  private final List<Part> law;
  private final List<Node> inputs = new ArrayList<>();
  private final List<Node> own = new ArrayList<>();
  private final List<Node> results;

  /** Null unless pair memory is compact. Its loads and stores are then no part of the sums. */
  private final @Nullable MemoryStreams memory;

  private final List<Node> memoryStores;

  /** For each round, a bit for each lane in range. For each packed pair, p's lane and q's row. */
  private final Memory lanes;

  private final Memory selectors;
  private final Memory neighbours;

  PackedLoops(
      VectorUnit unit, LoopWriter loops, BatchLoops batch, Batches batches, Packing packing) {
    this.unit = unit;
    this.loops = loops;
    this.batch = batch;
    this.packing = packing;
    code = unit.code;
    loop = batches.pairs().loop();
    inRange = VectorValues.of(batches.pairs().inRange());
    law = batches.parts().stream().filter(part -> part.over() == Over.PACKED).toList();
    packing.inputs().stream()
        .map(VectorValues::of)
        .distinct()
        .filter(value -> !value.equals(inRange))
        .forEach(value -> (value.scope.equals(loop) ? inputs : own).add(value));
    results =
        packing.results().stream()
            .map(VectorValues::of)
            .distinct()
            .filter(value ->
                batch.isOfLoop(value) && !packing.sums().contains(value) && !value.equals(inRange))
            .toList();
    Stream.of(inputs, own, results)
        .flatMap(List::stream)
        .forEach(value -> batch.byRound.computeIfAbsent(value, _ -> batch.newPlane()));
    batch.byRound.put(inRange, unit.frame.bits(-1));
    memory = loop.counter.varying && MemoryStreams.suits(loop) ? new MemoryStreams(unit) : null;
    memoryStores = ofMemory(packing.sums(), Op.STORE_ENTRY);
    law.forEach(part -> batch.noteImports(part.nodes(), List.of()));
    lanes = batch.newPlane();
    selectors = batch.newPlane();
    neighbours = batch.newPlane();
  }

  void write() {
    rewind();
    writeSieve();
    writeLaw();
    rewind();
    writeSums();
  }

  /** Goes back to the start of the planes. */
  void rewind() {
    code.set(KernelFrame.PACKED_PLACE, 0);
    code.set(register(Gpr.PACKED_PLACE), 0);
    code.set(KernelFrame.LAST_PLACE, -unit.frame.vectorBytes);
  }

  /** Packs the present entries after those that are there already. */
  void writeSieve() {
    code.load(Gpr.TEMPORARY, KernelFrame.PACKED_PLACE);
    code.store(KernelFrame.FIRST_PACKED, Gpr.TEMPORARY);
    if (loop.counter.varying) {
      // The test has a long chain of results, which overlap only in a short loop.
      overEntries(
          VectorValues.leadingTo(packing.sieve(), Set.of(inRange), _ -> false),
          List.of(),
          List.of(inRange),
          _ -> {},
          this::noteLanes);
      overEntries(
          VectorValues.leadingTo(packing.sieve(), inputs, _ -> false),
          List.of(),
          inputs,
          _ -> {},
          this::packNoted);
      code.store(KernelFrame.LAST_PLACE, Gpr.PLACE);
    } else {
      Consumer<RegisterAllocator> end = this::noteLanes;
      overEntries(
          packing.sieve(),
          List.of(),
          with(inputs, List.of(inRange)),
          _ -> {},
          end.andThen(this::pack).andThen(_ -> endRound()));
      code.store(KernelFrame.PACKED_PLACE, Gpr.PACKED_PLACE);
    }
    if (!own.isEmpty()) {
      code.load(Gpr.PLACE, KernelFrame.FIRST_PACKED);
      overPacked(List.of(), this::spreadOwn);
    }
  }

  void writeLaw() {
    if (loop.counter.varying) {
      // The last vector is filled up with a row that exists.
      code.load(Gpr.PACKED_PLACE, KernelFrame.PACKED_PLACE);
      unit.load(0, unit.frame.bits(0));
      unit.store(neighbours.indexedBy(Gpr.PACKED_PLACE), 0);
    }
    unit.frame.planes = batch.byRound;
    for (Part part : law) {
      boolean fetches = part.nodes().stream().anyMatch(node -> node.op == Op.OTHER);
      code.set(register(Gpr.PLACE), 0);
      overPacked(part.nodes(), fetches ? this::loadNeighbours : () -> {});
    }
    unit.frame.planes = Map.of();
    List<Node> direct = memoryStores.stream().filter(store -> resultIn(store) != null).toList();
    if (memory != null && !direct.isEmpty()) {
      // What the law has left side by side is already in the compact form.
      code.set(register(Gpr.PLACE), 0);
      overPacked(
          List.of(),
          () -> {
            memory.beginCopy();
            for (Node store : direct) {
              unit.load(0, plane(Objects.requireNonNull(resultIn(store))));
              unit.store(memory.target(store), 0);
            }
          });
    }
  }

  /** The values from outside the loop that the sieve reads. */
  List<Node> readBySieve() {
    return outer(with(List.copyOf(VectorValues.readBy(packing.sieve())), own));
  }

  /** The same for the sums. */
  List<Node> readBySums() {
    List<Node> carried =
        loop.carried().stream().flatMap(value -> VectorValues.readBy(value).stream()).toList();
    return outer(with(List.copyOf(VectorValues.readBy(packing.sums())), carried));
  }

  private List<Node> outer(List<Node> values) {
    return values.stream().filter(value -> value.scope.depth < loop.depth).toList();
  }

  private List<Node> ofMemory(List<Node> nodes, Op op) {
    return nodes.stream()
        .filter(node -> memory != null && MemoryStreams.isOfMemory(node, op))
        .toList();
  }

  /** The law's result that a store keeps for the pairs in range, if it is just that. */
  private @Nullable Node resultIn(Node store) {
    Node value = store.operand(1);
    if (results.contains(value)) {
      return value;
    }
    boolean direct =
        value.op == Op.SELECT
            && value.operand(0).equals(inRange)
            && results.contains(value.operand(1));
    return direct ? value.operand(1) : null;
  }

  void writeSums() {
    List<Node> stored =
        memoryStores.stream()
            .filter(store -> resultIn(store) == null)
            .map(store -> VectorValues.of(store.operand(1)))
            .toList();
    List<Node> roots = with(stored, loop.carried().stream().map(VectorValues::next).toList());
    List<Node> sums =
        VectorValues.leadingTo(
            packing.sums(),
            roots,
            node -> node.type == Type.NOTHING && !memoryStores.contains(node));
    List<Node> read = with(roots, List.copyOf(VectorValues.readBy(sums)));
    List<Node> unpacked = results.stream().filter(read::contains).toList();
    overEntries(
        sums,
        loop.carried(),
        with(with(unpacked, stored), List.of(inRange)),
        registers -> unpack(unpacked, registers),
        this::storeMemory);
    code.store(KernelFrame.LAST_PLACE, Gpr.PLACE);
  }

  private static List<Node> with(List<Node> first, List<Node> more) {
    return Stream.concat(first.stream(), more.stream()).toList();
  }

  private void overEntries(
      List<Node> nodes,
      List<Node> carried,
      List<Node> kept,
      Consumer<RegisterAllocator> start,
      Consumer<RegisterAllocator> end) {
    List<Node> loads = ofMemory(nodes, Op.ENTRY);
    Consumer<RegisterAllocator> load =
        registers ->
            Optional.ofNullable(memory).ifPresent(streams -> streams.load(loads, registers));
    batch.overEntries(
        new Round(
            nodes.stream().filter(node -> !loads.contains(node)).toList(),
            carried,
            with(kept, loads),
            false,
            load.andThen(start),
            end),
        Map.of());
  }

  private void storeMemory(RegisterAllocator registers) {
    if (memory == null) {
      return;
    }
    code.load(Gpr.LANES, lanes);
    memory.beginStores();
    for (Node store : memoryStores) {
      if (resultIn(store) == null) {
        registers.unlock();
        unit.beginPacking();
        unit.pack(registers.read(store.operand(1)));
        unit.store(memory.target(store), 0);
      }
    }
  }

  private void overPacked(List<Node> nodes, Runnable start) {
    loops.count(
        Gpr.PLACE,
        KernelFrame.PACKED_PLACE,
        unit.frame.vectorBytes,
        new Round(nodes, List.of(), List.of(), false, _ -> start.run(), _ -> {}));
  }

  private void noteLanes(RegisterAllocator registers) {
    unit.toLaneBits(Gpr.LANES, registers.read(inRange));
    code.store(lanes, Gpr.LANES);
  }

  private void packNoted(RegisterAllocator registers) {
    code.load(Gpr.LANES, lanes);
    pack(registers);
    unit.apply(VectorOpcode.VPMOVZXDQ, 1, 0, unit.arguments.listed(Source.ROWS, Gpr.ENTRY));
    unit.pack(neighbours.indexedBy(Gpr.PACKED_PLACE), 1);
    endRound();
  }

  private void pack(RegisterAllocator registers) {
    beginRound();
    for (Node input : inputs) {
      registers.unlock();
      unit.pack(plane(input).indexedBy(Gpr.PACKED_PLACE), registers.read(input));
    }
    if (!own.isEmpty()) {
      unit.load(1, unit.arguments.header(ArrayArguments.SELECTORS));
      unit.pack(selectors.indexedBy(Gpr.PACKED_PLACE), 1);
    }
  }

  private void spreadOwn() {
    unit.load(1, selectors);
    for (Node value : own) {
      unit.permute(0, 1, unit.frame.home(value));
      unit.store(plane(value), 0);
    }
  }

  private void loadNeighbours() {
    for (int lane = 0; lane < unit.lanes; lane++) {
      code.load(Gpr.NEIGHBOUR + lane, neighbours.plus(lane * Long.BYTES));
    }
  }

  private void unpack(List<Node> values, RegisterAllocator registers) {
    code.load(Gpr.LANES, lanes);
    beginRound();
    unit.fromLaneBits(registers.write(inRange));
    for (Node result : values) {
      registers.unlock();
      unit.unpack(registers.write(result), plane(result).indexedBy(Gpr.PACKED_PLACE));
    }
    endRound();
  }

  private Memory plane(Node value) {
    return Objects.requireNonNull(batch.byRound.get(value));
  }

  private void beginRound() {
    if (loop.counter.varying) {
      code.load(Gpr.PACKED_PLACE, KernelFrame.PACKED_PLACE);
    }
    unit.beginPacking();
  }

  private void endRound() {
    code.countBits(Gpr.TEMPORARY, Gpr.LANES);
    code.loadAddress(Gpr.PACKED_PLACE, Operand.number(Gpr.PACKED_PLACE, Gpr.TEMPORARY));
    if (loop.counter.varying) {
      code.store(KernelFrame.PACKED_PLACE, Gpr.PACKED_PLACE);
    }
  }
}
