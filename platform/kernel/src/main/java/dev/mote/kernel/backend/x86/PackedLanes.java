package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.VectorValues.with;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static java.util.function.Predicate.not;

import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.Packing;
import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.LoopWriter.Round;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.backend.x86.assembler.VectorOpcode;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the three parts of a {@link Packing} for lists in lanes. The neighbours' rows take the
 * register {@link Gpr#PACKED_PLACE}, so between rounds that place is in the frame.
 */
final class PackedLanes {
  private final VectorUnit unit;
  private final Assembler code;
  private final LoopWriter loops;
  private final BatchLoops batch;
  private final Packing packing;
  private final PackedPairs pairs;
  private final Loop loop;

  /** Null unless pair memory is compact. Its loads and stores are then no part of the sums. */
  private final @Nullable MemoryStreams memory;

  private final List<Node> memoryStores;

  /** The numbers of that memory that the law takes as they are. */
  private final List<Node> remembered;

  /** For each packed pair, q's row. */
  private final Memory neighbours;

  PackedLanes(
      VectorUnit unit, LoopWriter loops, BatchLoops batch, Batches batches, Packing packing) {
    this.unit = unit;
    this.loops = loops;
    this.batch = batch;
    this.packing = packing;
    code = unit.code;
    loop = batches.pairs().loop();
    pairs = new PackedPairs(unit, loops, batch, batches, packing);
    memory = MemoryStreams.suits(loop) ? new MemoryStreams(unit) : null;
    memoryStores = ofMemory(packing.sums(), Op.STORE_ENTRY);
    remembered = ofMemory(pairs.inputs, Op.ENTRY);
    neighbours = batch.newPlane();
  }

  /** All parts, for one batch of one block. */
  void write() {
    pairs.rewind();
    writeSieve();
    writeLaw();
    pairs.rewind();
    writeSums();
    advanceMemory();
  }

  private void advanceMemory() {
    if (memory != null) {
      memory.advance();
    }
  }

  /**
   * Writes the loop over rows. One block has only a vector or two of pairs in range, so the law
   * runs once for a group of blocks, between all their sieves and all their sums.
   */
  void writeGroups(Loop rows) {
    List<Node> body = rows.body().stream().filter(node -> !node.equals(loop.node)).toList();
    code.load(Gpr.TEMPORARY, unit.arguments.header(ArrayArguments.GROUP_ROWS));
    code.test(Gpr.TEMPORARY);
    int none = code.jump(When.ZERO);
    int head = code.position();
    code.store(KernelFrame.GROUP_START, Gpr.ROW);
    code.load(Gpr.TEMPORARY, unit.arguments.header(ArrayArguments.GROUP_ROWS));
    code.loadAddress(Gpr.TEMPORARY, Operand.at(Gpr.ROW, 0).indexedBy(Gpr.TEMPORARY));
    code.limit(Gpr.TEMPORARY, KernelFrame.LAST_ROW);
    code.store(KernelFrame.GROUP_END, Gpr.TEMPORARY);
    forEachBlock(
        body, with(VectorValues.readBy(packing.sieve()), pairs.own), List.of(), this::writeSieve);
    writeLaw();
    forEachBlock(
        body,
        with(VectorValues.readBy(packing.sums()), VectorValues.readBy(loop.carried())),
        loop.carried(),
        () -> {
          writeSums();
          // A block's own effects all come after its pair loop.
          loops.writeOnce(
              VectorValues.leadingTo(body, VectorValues.effects(body)), List.of(), _ -> {});
        });
    advanceMemory();
    code.compare(Gpr.ROW, KernelFrame.LAST_ROW);
    code.jumpBack(When.LESS, head);
    code.land(none);
  }

  /** Each block first works out what a part reads of its body, and starts some carried values. */
  private void forEachBlock(List<Node> body, List<Node> read, List<Node> carried, Runnable part) {
    List<Node> needed = read.stream().filter(value -> value.scope.depth < loop.depth).toList();
    pairs.rewind();
    code.load(Gpr.ROW, KernelFrame.GROUP_START);
    int head = code.position();
    loops.writeOnce(
        VectorValues.leadingTo(body, needed),
        needed,
        registers ->
            carried.forEach(value -> registers.copy(unit.frame.home(value), value.operand(0))));
    loops.findList(loop);
    code.store(KernelFrame.BATCH_START, Gpr.ENTRY);
    part.run();
    code.add(register(Gpr.ROW), unit.lanes);
    code.compare(Gpr.ROW, KernelFrame.GROUP_END);
    code.jumpBack(When.LESS, head);
  }

  /** Packs the present entries after those that are there already. */
  private void writeSieve() {
    prefetchNeighbours();
    code.load(Gpr.TEMPORARY, KernelFrame.PACKED_PLACE);
    code.store(KernelFrame.FIRST_PACKED, Gpr.TEMPORARY);
    List<Node> computed = pairs.inputs.stream().filter(not(remembered::contains)).toList();
    List<Node> sieved = with(computed, List.of(pairs.inRange));
    overEntries(
        VectorValues.leadingTo(packing.sieve(), sieved),
        List.of(),
        sieved,
        _ -> {},
        registers -> pack(computed, registers));
    code.store(KernelFrame.LAST_PLACE, Gpr.PLACE);
    code.load(Gpr.PLACE, KernelFrame.FIRST_PACKED);
    pairs.spreadOwn();
  }

  /**
   * Gathers are the first to reach a row, in an order that the processor cannot foresee. So each
   * block asks for the rows just beyond the furthest neighbours.
   */
  private void prefetchNeighbours() {
    code.load(Gpr.TEMPORARY, unit.arguments.header(ArrayArguments.LEAD));
    code.loadAddress(Gpr.TEMPORARY, Operand.at(Gpr.ROW, 0).indexedBy(Gpr.TEMPORARY));
    for (Node node : loop.body()) {
      if (node.op == Op.OTHER) {
        int column = unit.arguments.array(Source.INPUT, (int) node.detail);
        code.prefetch(Operand.number(column, Gpr.TEMPORARY), 0);
      }
    }
  }

  private void pack(List<Node> computed, RegisterAllocator registers) {
    pairs.noteLanes(registers);
    code.load(Gpr.PACKED_PLACE, KernelFrame.PACKED_PLACE);
    pairs.pack(computed, registers);
    unit.apply(VectorOpcode.VPMOVZXDQ, 0, 0, unit.arguments.listed(Source.ROWS, Gpr.ENTRY));
    unit.pack(neighbours.indexedBy(Gpr.PACKED_PLACE), 0);
    if (memory != null) {
      memory.writeHeader();
    }
    if (memory != null && !remembered.isEmpty()) {
      registers.unlock();
      memory.repack(
          remembered,
          entry -> pairs.plane(entry).indexedBy(Gpr.PACKED_PLACE),
          registers.write(remembered.getFirst()));
    }
    pairs.advance();
    code.store(KernelFrame.PACKED_PLACE, Gpr.PACKED_PLACE);
  }

  private void writeLaw() {
    // The last vector is filled up with a row that exists.
    code.load(Gpr.PACKED_PLACE, KernelFrame.PACKED_PLACE);
    unit.load(0, unit.frame.bits(0));
    unit.store(neighbours.indexedBy(Gpr.PACKED_PLACE), 0);
    pairs.writeLaw(this::loadNeighbours);
    List<Node> direct = memoryStores.stream().filter(store -> resultIn(store) != null).toList();
    if (memory != null && !direct.isEmpty()) {
      // What the law has left side by side is already in the compact form.
      code.set(register(Gpr.PLACE), 0);
      pairs.overPacked(() -> {
        memory.beginCopy();
        for (Node store : direct) {
          unit.load(0, pairs.plane(Objects.requireNonNull(resultIn(store))));
          unit.store(memory.target(store), 0);
        }
      });
    }
  }

  private void loadNeighbours() {
    for (int lane = 0; lane < unit.lanes; lane++) {
      code.load(Gpr.NEIGHBOUR + lane, neighbours.plus(lane * Long.BYTES));
    }
  }

  private List<Node> ofMemory(List<Node> nodes, Op op) {
    return nodes.stream()
        .filter(node -> memory != null && MemoryStreams.isOfMemory(node, op))
        .toList();
  }

  /** The law's result that a store keeps for the pairs in range, if it is just that. */
  private @Nullable Node resultIn(Node store) {
    Node value = store.operand(1);
    if (pairs.results.contains(value)) {
      return value;
    }
    boolean direct =
        value.op == Op.SELECT
            && value.operand(0).equals(pairs.inRange)
            && pairs.results.contains(value.operand(1));
    return direct ? value.operand(1) : null;
  }

  private void writeSums() {
    List<Node> stored =
        memoryStores.stream()
            .filter(store -> resultIn(store) == null)
            .map(store -> VectorValues.of(store.operand(1)))
            .toList();
    List<Node> roots = with(stored, loop.carried().stream().map(VectorValues::next).toList());
    List<Node> effects = VectorValues.effects(packing.sums());
    effects.removeAll(memoryStores);
    List<Node> sums = VectorValues.leadingTo(packing.sums(), with(roots, effects));
    List<Node> read = with(roots, VectorValues.readBy(sums));
    List<Node> unpacked = pairs.results.stream().filter(read::contains).toList();
    overEntries(
        sums,
        loop.carried(),
        with(with(unpacked, stored), List.of(pairs.inRange)),
        registers -> {
          code.load(Gpr.PACKED_PLACE, KernelFrame.PACKED_PLACE);
          pairs.unpack(unpacked, registers);
          code.store(KernelFrame.PACKED_PLACE, Gpr.PACKED_PLACE);
        },
        this::storeMemory);
    code.store(KernelFrame.LAST_PLACE, Gpr.PLACE);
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
    if (memory == null || memoryStores.stream().allMatch(store -> resultIn(store) != null)) {
      return;
    }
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
}
