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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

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
    law.forEach(part -> batch.noteImports(part.nodes(), List.of()));
    lanes = batch.newPlane();
    selectors = batch.newPlane();
    neighbours = batch.newPlane();
  }

  void write() {
    overEntries(
        new Round(packing.sieve(), List.of(), withInRange(inputs), false, _ -> {}, this::pack));
    if (loop.counter.varying) {
      // The last vector is filled up with a row that exists.
      code.load(Gpr.PACKED_PLACE, KernelFrame.PACKED_PLACE);
      unit.load(0, unit.frame.bits(0));
      unit.store(neighbours.indexedBy(Gpr.PACKED_PLACE), 0);
    } else {
      code.store(KernelFrame.PACKED_PLACE, Gpr.PACKED_PLACE);
    }
    if (!own.isEmpty()) {
      overPacked(List.of(), this::spreadOwn);
    }
    unit.frame.planes = batch.byRound;
    for (Part part : law) {
      boolean fetches = part.nodes().stream().anyMatch(node -> node.op == Op.OTHER);
      overPacked(part.nodes(), fetches ? this::loadNeighbours : () -> {});
    }
    overEntries(
        new Round(
            packing.sums(), loop.carried(), withInRange(results), false, this::unpack, _ -> {}));
  }

  private List<Node> withInRange(List<Node> values) {
    return Stream.concat(values.stream(), Stream.of(inRange)).toList();
  }

  private void overEntries(Round round) {
    code.set(loop.counter.varying ? KernelFrame.PACKED_PLACE : register(Gpr.PACKED_PLACE), 0);
    batch.overEntries(round, Map.of());
  }

  private void overPacked(List<Node> nodes, Runnable start) {
    code.set(register(Gpr.PLACE), 0);
    loops.count(
        Gpr.PLACE,
        KernelFrame.PACKED_PLACE,
        unit.frame.vectorBytes,
        new Round(nodes, List.of(), List.of(), false, _ -> start.run(), _ -> {}));
  }

  private void pack(RegisterAllocator registers) {
    unit.toLaneBits(Gpr.LANES, registers.read(inRange));
    code.store(lanes, Gpr.LANES);
    beginRound();
    for (Node input : inputs) {
      registers.unlock();
      unit.pack(plane(input).indexedBy(Gpr.PACKED_PLACE), registers.read(input));
    }
    if (!own.isEmpty()) {
      unit.load(1, unit.arguments.header(ArrayArguments.SELECTORS));
      unit.pack(selectors.indexedBy(Gpr.PACKED_PLACE), 1);
    }
    if (loop.counter.varying) {
      loops.prefetchNeighbour(loop);
      unit.apply(VectorOpcode.VPMOVZXDQ, 1, 0, unit.arguments.listed(Source.ROWS, Gpr.ENTRY));
      unit.pack(neighbours.indexedBy(Gpr.PACKED_PLACE), 1);
    }
    endRound();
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

  private void unpack(RegisterAllocator registers) {
    code.load(Gpr.LANES, lanes);
    beginRound();
    unit.fromLaneBits(registers.write(inRange));
    for (Node result : results) {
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
