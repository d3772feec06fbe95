package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.Batches;
import dev.mote.kernel.backend.Batches.Over;
import dev.mote.kernel.backend.Batches.Part;
import dev.mote.kernel.backend.KeyCache;
import dev.mote.kernel.backend.Packing;
import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.LoopWriter.Round;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Writes the loops of the {@link Batches} of one block's list. A value passes between them in a
 * plane, which has a place for each round.
 */
final class BatchLoops {
  private final VectorUnit unit;
  private final Assembler code;
  private final KernelFrame frame;
  private final LoopWriter loops;
  private final Batches batches;
  private final Loop loop;
  private final List<Part> parts;

  /** The key and what follows from it, which are worked out when a block first meets that key. */
  private final List<Node> keyed = new ArrayList<>();

  private final Map<Node, Memory> byKey = new HashMap<>();
  final Map<Node, Memory> byRound = new HashMap<>();
  private final Memory knownKeys;

  BatchLoops(VectorUnit unit, LoopWriter loops, Batches batches) {
    this.unit = unit;
    this.loops = loops;
    this.batches = batches;
    code = unit.code;
    frame = unit.frame;
    loop = batches.pairs().loop();
    parts = batches.parts().stream().filter(part -> part.over() != Over.KEYS).toList();
    if (batches.pairs().key() != null) {
      keyed.add(batches.pairs().key());
      keyed.addAll(batches.pairs().keyed());
    }
    knownKeys = frame.allocate(KeyCache.SLOTS / unit.lanes);
  }

  void write() {
    if (!keyed.isEmpty()) {
      forgetKeys();
    }
    code.store(KernelFrame.BLOCK_END, Gpr.END);
    int head = code.position();
    code.store(KernelFrame.BATCH_START, Gpr.ENTRY);
    code.loadAddress(Gpr.END, Operand.at(Gpr.ENTRY, batches.length() * loops.step(loop)));
    code.limit(Gpr.END, KernelFrame.BLOCK_END);
    Packing packing = batches.packing();
    if (packing == null) {
      writeParts();
    } else if (loop.counter.varying) {
      new PackedLanes(unit, loops, this, batches, packing).write();
    } else {
      writePacked(packing);
    }
    frame.planes = Map.of();
    code.compare(Gpr.ENTRY, KernelFrame.BLOCK_END);
    code.jumpBack(When.LESS, head);
  }

  private void writeParts() {
    List<Round> rounds = new ArrayList<>();
    for (Part part : parts) {
      List<Node> carried = rounds.size() == parts.size() - 1 ? loop.carried() : List.of();
      noteImports(part.nodes(), carried);
      rounds.add(Round.of(part.nodes(), carried, false));
    }
    if (batches.staggered()) {
      frame.planes = byRound;
      rounds.set(0, rounds.getFirst().startingWith(() -> loops.loadNeighbours(loop)));
      loops.stagger(Gpr.ENTRY, register(Gpr.END), loops.step(loop), rounds);
    } else {
      code.set(KernelFrame.LAST_PLACE, -frame.vectorBytes);
      rounds.forEach(round -> overEntries(round, byRound));
    }
  }

  /** The three parts of a packing, for a shared list. */
  private void writePacked(Packing packing) {
    PackedPairs pairs = new PackedPairs(unit, loops, this, batches, packing);
    List<Node> inRange = List.of(pairs.inRange);
    pairs.rewind();
    Consumer<RegisterAllocator> pack =
        registers -> {
          pairs.noteLanes(registers);
          pairs.pack(pairs.inputs, registers);
          pairs.advance();
        };
    List<Node> packed = VectorValues.with(pairs.inputs, inRange);
    overEntries(new Round(packing.sieve(), List.of(), packed, false, _ -> {}, pack), Map.of());
    code.store(KernelFrame.PACKED_PLACE, Gpr.PACKED_PLACE);
    code.set(register(Gpr.PLACE), 0);
    pairs.spreadOwn();
    pairs.writeLaw(() -> {});
    pairs.rewind();
    Consumer<RegisterAllocator> unpack = registers -> pairs.unpack(pairs.results, registers);
    List<Node> unpacked = VectorValues.with(pairs.results, inRange);
    overEntries(
        new Round(packing.sums(), loop.carried(), unpacked, false, unpack, _ -> {}), Map.of());
  }

  /** Whether some nodes need the neighbours' rows. */
  static boolean fetches(List<Node> nodes) {
    return nodes.stream().anyMatch(node -> node.op == Op.OTHER);
  }

  /** Finds planes for what a part takes from the others. */
  void noteImports(List<Node> nodes, List<Node> carried) {
    for (Node value : reads(nodes, carried)) {
      if (isOfLoop(value) && !nodes.contains(value)) {
        byRound.computeIfAbsent(value, _ -> newPlane());
      }
    }
  }

  private static Set<Node> reads(List<Node> nodes, List<Node> carried) {
    Set<Node> read = VectorValues.readBy(nodes);
    carried.forEach(value -> read.add(VectorValues.next(value)));
    return read;
  }

  /** Whether each round works a value out anew. */
  boolean isOfLoop(Node value) {
    return value.scope.equals(loop) && value.op != Op.CARRIED && !keyed.contains(value);
  }

  /** It has a little more room, so that planes fall on different cache sets. */
  Memory newPlane() {
    return frame.allocate(batches.length() + 5).indexedBy(Gpr.PLACE);
  }

  void overEntries(Round round, Map<Node, Memory> planes) {
    List<Node> nodes = round.nodes().stream().filter(node -> !keyed.contains(node)).toList();
    Set<Node> read = reads(nodes, round.carried());
    read.addAll(round.kept());
    boolean needsKey = keyed.stream().anyMatch(read::contains);
    boolean fetches = fetches(nodes);
    Map<Node, Memory> all = new HashMap<>(planes);
    keyed.stream().filter(VectorValues::isOwn).forEach(value -> all.put(value, planeByKey(value)));
    frame.planes = all;
    Consumer<RegisterAllocator> start =
        registers -> {
          code.add(register(Gpr.PLACE), frame.vectorBytes);
          if (needsKey) {
            loops.loadNeighbours(loop);
            findKey(registers);
          }
          round.start().accept(registers);
          if (fetches && !needsKey) {
            loops.loadNeighbours(loop);
          }
        };
    code.load(Gpr.ENTRY, KernelFrame.BATCH_START);
    code.load(Gpr.PLACE, KernelFrame.LAST_PLACE);
    loops.count(
        Gpr.ENTRY,
        register(Gpr.END),
        loops.step(loop),
        new Round(nodes, round.carried(), round.kept(), false, start, round.end()));
  }

  private Memory planeByKey(Node value) {
    return byKey.computeIfAbsent(
        value, _ -> frame.allocate(KeyCache.SLOTS + 5).indexedBy(Gpr.KEY_PLACE));
  }

  /** As in {@link KeyCache}, an empty slot holds a key that belongs in another. */
  private void forgetKeys() {
    unit.load(0, frame.bits(0));
    for (int vector = 0; vector < KeyCache.SLOTS / unit.lanes; vector++) {
      unit.store(KernelFrame.at(knownKeys.offset() + vector * frame.vectorBytes), 0);
    }
    code.setLong(Gpr.TEMPORARY, Double.doubleToRawLongBits(1));
    code.store(knownKeys, Gpr.TEMPORARY);
  }

  private void findKey(RegisterAllocator registers) {
    int array = unit.arguments.array(Source.INPUT, (int) keyed.getFirst().detail);
    code.load(Gpr.ARRAY, Operand.number(array, Gpr.NEIGHBOUR));
    code.setLong(Gpr.TEMPORARY, KeyCache.SPREADER);
    code.multiply(Gpr.TEMPORARY, register(Gpr.ARRAY));
    code.shift(Gpr.TEMPORARY, -KeyCache.SHIFT);
    code.load(Gpr.KEY_PLACE, register(Gpr.TEMPORARY));
    code.shift(Gpr.KEY_PLACE, Integer.numberOfTrailingZeros(frame.vectorBytes));
    Memory slot = new Memory(Gpr.FRAME, Gpr.TEMPORARY, 3, knownKeys.offset());
    code.compare(Gpr.ARRAY, slot);
    int known = code.jump(When.ZERO);
    code.store(slot, Gpr.ARRAY);
    loops.write(keyed, registers.before(keyed), null);
    code.land(known);
  }
}
