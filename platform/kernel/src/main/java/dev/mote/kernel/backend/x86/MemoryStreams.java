package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.call.CompactMemory;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.ir.Loop;
import dev.mote.kernel.ir.Node;
import dev.mote.kernel.ir.Op;
import java.util.List;
import java.util.function.Function;

/** Writes the loads and stores of pair memory in the form of {@link CompactMemory}. */
final class MemoryStreams {
  /** In bytes. */
  private static final int AHEAD = 512;

  /** They are free whenever a round has no neighbours loaded. */
  private static final int OFFSET = Gpr.NEIGHBOUR;

  private static final int OLD_LANES = Gpr.FIRST_SPARE;
  private static final int NEW_LANES = Gpr.FIRST_SPARE + 1;

  private final VectorUnit unit;
  private final Assembler code;

  MemoryStreams(VectorUnit unit) {
    this.unit = unit;
    code = unit.code;
  }

  /** A loop that may call Java often must be free to go to a back end that lacks this form. */
  static boolean suits(Loop loop) {
    return loop.body().stream().anyMatch(node -> isOfMemory(node, Op.STORE_ENTRY))
        && loop.body().stream().noneMatch(node -> node.op == Op.EMIT || node.op == Op.CALL);
  }

  static boolean isOfMemory(Node node, Op op) {
    return node.op == op && EntrySlots.memoryIndex((int) node.detail) >= 0;
  }

  private Memory header(Source source) {
    Memory header =
        new Memory(
            unit.arguments.array(source, EntrySlots.HEADERS),
            Gpr.ENTRY,
            unit.lanes == 8 ? 0 : 1,
            0);
    code.prefetch(header, AHEAD);
    return header;
  }

  private Memory numbers(Source source, Node node) {
    Memory numbers = Operand.number(unit.arguments.array(source, (int) node.detail), OFFSET);
    code.prefetch(numbers, AHEAD);
    return numbers;
  }

  /** Gives some nodes their values at the start of a round. */
  void load(List<Node> entries, RegisterAllocator registers) {
    if (entries.isEmpty()) {
      return;
    }
    readHeader(Source.ENTRY_INPUT, Gpr.LANES);
    unit.beginPacking();
    for (Node entry : entries) {
      registers.unlock();
      unpack(registers.write(entry), entry);
    }
  }

  /**
   * Copies the numbers of the pairs in {@link Gpr#LANES} side by side. Nearly always those are the
   * pairs that were in range before, whose numbers are side by side already.
   */
  void repack(List<Node> entries, Function<Node, Memory> places, int spare) {
    readHeader(Source.ENTRY_INPUT, OLD_LANES);
    code.compare(Gpr.LANES, register(OLD_LANES));
    int same = code.jump(When.ZERO);
    code.load(NEW_LANES, register(Gpr.LANES));
    for (Node entry : entries) {
      beginPacking(OLD_LANES);
      unpack(spare, entry);
      beginPacking(NEW_LANES);
      unit.pack(places.apply(entry), spare);
    }
    int done = code.jump();
    code.land(same);
    for (Node entry : entries) {
      unit.load(0, numbers(Source.ENTRY_INPUT, entry));
      unit.store(places.apply(entry), 0);
    }
    code.land(done);
  }

  private void beginPacking(int lanes) {
    code.load(Gpr.LANES, register(lanes));
    unit.beginPacking();
  }

  private void readHeader(Source source, int lanes) {
    code.load(OFFSET, header(source));
    code.loadLowByte(lanes, OFFSET);
    code.shift(OFFSET, -CompactMemory.PLACE_SHIFT);
  }

  private void unpack(int target, Node entry) {
    int initial = unit.arguments.array(Source.ENTRY_INPUT, EntrySlots.INITIAL);
    unit.broadcast(
        target, Operand.at(initial, EntrySlots.memoryIndex((int) entry.detail) * Double.BYTES));
    unit.unpackOver(target, numbers(Source.ENTRY_INPUT, entry));
  }

  /**
   * Notes that a round's pairs in {@link Gpr#LANES} are at {@link Gpr#PACKED_PLACE} in the planes.
   */
  void writeHeader() {
    code.load(Gpr.TEMPORARY, unit.arguments.header(ArrayArguments.MEMORY_START));
    code.loadAddress(Gpr.TEMPORARY, Operand.number(Gpr.PACKED_PLACE, Gpr.TEMPORARY));
    code.shift(Gpr.TEMPORARY, CompactMemory.PLACE_SHIFT - 3);
    code.or(Gpr.TEMPORARY, register(Gpr.LANES));
    code.store(header(Source.ENTRY_OUTPUT), Gpr.TEMPORARY);
  }

  /** Moves past the pairs that are in the planes, once all their numbers are stored. */
  void advance() {
    code.load(Gpr.PLACE, KernelFrame.PACKED_PLACE);
    beginCopy();
    code.store(unit.arguments.header(ArrayArguments.MEMORY_START), OFFSET);
  }

  /** Starts to store a round, whose pairs in range become {@link Gpr#LANES}. */
  void beginStores() {
    readHeader(Source.ENTRY_OUTPUT, Gpr.LANES);
  }

  /** Starts to store the vector of packed pairs that is at {@link Gpr#PLACE} in the planes. */
  void beginCopy() {
    code.load(OFFSET, register(Gpr.PLACE));
    code.shift(OFFSET, -3);
    code.load(Gpr.TEMPORARY, unit.arguments.header(ArrayArguments.MEMORY_START));
    code.loadAddress(OFFSET, Operand.at(OFFSET, 0).indexedBy(Gpr.TEMPORARY));
  }

  /** Where a store's numbers go, once either has begun. It holds until the next array is loaded. */
  Memory target(Node store) {
    return numbers(Source.ENTRY_OUTPUT, store);
  }
}
