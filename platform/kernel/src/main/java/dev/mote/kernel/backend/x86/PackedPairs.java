package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.Batches.Over;
import dev.mote.kernel.backend.Batches.Part;
import dev.mote.kernel.backend.Packing;
import dev.mote.kernel.backend.x86.LoopWriter.Round;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.ir.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The planes that hold the pairs in range of a {@link Packing}, and the code that packs, runs and
 * unpacks them. Of p's values only the lane that they are in is packed, since they are the same in
 * every round.
 */
final class PackedPairs {
  final Node inRange;

  /** What the sieve packs, what the law takes from p, and what the sums unpack. */
  final List<Node> inputs = new ArrayList<>();

  final List<Node> own = new ArrayList<>();
  final List<Node> results = new ArrayList<>();

  /** For each round, a bit for each lane in range. */
  final Memory lanes;

  /** For each packed pair, p's lane. */
  private final Memory selectors;

  private final VectorUnit unit;
  private final Assembler code;
  private final LoopWriter loops;
  private final BatchLoops batch;
  private final boolean staggered;
  private final List<List<Node>> law = new ArrayList<>();

  PackedPairs(
      VectorUnit unit, LoopWriter loops, BatchLoops batch, Batches batches, Packing packing) {
    this.unit = unit;
    this.loops = loops;
    this.batch = batch;
    code = unit.code;
    staggered = batches.staggered();
    inRange = VectorValues.of(batches.pairs().inRange());
    batch.byRound.put(inRange, unit.frame.bits(-1));
    for (Node input : packing.inputs()) {
      Node value = VectorValues.of(input);
      note(value, value.scope.equals(batches.pairs().loop()) ? inputs : own);
    }
    for (Node result : packing.results()) {
      Node value = VectorValues.of(result);
      if (batch.isOfLoop(value) && !packing.sums().contains(value)) {
        note(value, results);
      }
    }
    for (Part part : batches.parts()) {
      if (part.over() == Over.PACKED) {
        law.add(part.nodes());
        batch.noteImports(part.nodes(), List.of());
      }
    }
    lanes = batch.newPlane();
    selectors = batch.newPlane();
  }

  private void note(Node value, List<Node> values) {
    if (!value.equals(inRange) && !values.contains(value)) {
      values.add(value);
      batch.byRound.computeIfAbsent(value, _ -> batch.newPlane());
    }
  }

  Memory plane(Node value) {
    return Objects.requireNonNull(batch.byRound.get(value));
  }

  /** Goes back to the start of the planes. */
  void rewind() {
    code.set(KernelFrame.PACKED_PLACE, 0);
    code.set(register(Gpr.PACKED_PLACE), 0);
    code.set(KernelFrame.LAST_PLACE, -unit.frame.vectorBytes);
  }

  void noteLanes(RegisterAllocator registers) {
    unit.toLaneBits(Gpr.LANES, registers.read(inRange));
    code.store(lanes, Gpr.LANES);
  }

  /** Packs some inputs of {@link Gpr#LANES} at {@link Gpr#PACKED_PLACE}. */
  void pack(List<Node> values, RegisterAllocator registers) {
    unit.beginPacking();
    for (Node input : values) {
      registers.unlock();
      unit.pack(plane(input).indexedBy(Gpr.PACKED_PLACE), registers.read(input));
    }
    if (!own.isEmpty()) {
      unit.load(0, unit.arguments.header(ArrayArguments.SELECTORS));
      unit.pack(selectors.indexedBy(Gpr.PACKED_PLACE), 0);
    }
  }

  /** Moves {@link Gpr#PACKED_PLACE} past the pairs of {@link Gpr#LANES}. */
  void advance() {
    code.countBits(Gpr.TEMPORARY, Gpr.LANES);
    code.loadAddress(Gpr.PACKED_PLACE, Operand.number(Gpr.PACKED_PLACE, Gpr.TEMPORARY));
  }

  /** Gives p's values to the pairs from {@link Gpr#PLACE} on. */
  void spreadOwn() {
    if (!own.isEmpty()) {
      overPacked(() -> {
        unit.load(1, selectors);
        for (Node value : own) {
          unit.permute(0, 1, unit.frame.home(value));
          unit.store(plane(value), 0);
        }
      });
    }
  }

  /** Takes what loads the neighbours' rows, for the parts that fetch from them. */
  void writeLaw(Runnable loadNeighbours) {
    unit.frame.planes = batch.byRound;
    unit.hasIdleLanes = false;
    List<Round> rounds = new ArrayList<>();
    for (List<Node> part : law) {
      Round round = Round.of(part, List.of(), false);
      rounds.add(BatchLoops.fetches(part) ? round.startingWith(loadNeighbours) : round);
    }
    if (staggered) {
      loops.stagger(Gpr.PLACE, KernelFrame.PACKED_PLACE, unit.frame.vectorBytes, rounds);
    } else {
      for (Round round : rounds) {
        code.set(register(Gpr.PLACE), 0);
        overPacked(round);
      }
    }
    unit.hasIdleLanes = true;
    unit.frame.planes = Map.of();
  }

  /** Runs over the vectors of pairs from {@link Gpr#PLACE} on. */
  void overPacked(Runnable body) {
    overPacked(Round.of(List.of(), List.of(), false).startingWith(body));
  }

  private void overPacked(Round round) {
    loops.count(Gpr.PLACE, KernelFrame.PACKED_PLACE, unit.frame.vectorBytes, round);
  }

  /** Starts a round of the sums with some of the results, and advances. */
  void unpack(List<Node> values, RegisterAllocator registers) {
    code.load(Gpr.LANES, lanes);
    unit.fromLaneBits(registers.write(inRange));
    unit.beginUnpacking();
    for (Node result : values) {
      registers.unlock();
      unit.unpack(registers.write(result), plane(result).indexedBy(Gpr.PACKED_PLACE));
    }
    advance();
  }
}
