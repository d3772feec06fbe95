package dev.mote.kernel.backend.x86;

import dev.mote.kernel.backend.ArrayCopies;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.call.EntrySlots;
import dev.mote.kernel.call.NeighbourBlocks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The arrays that a kernel is called with. Their addresses are on the stack and hold until it
 * returns, since the collector waits for that. The first is a header of longs. Any beyond the
 * {@link #MOST} are {@link ArrayCopies}, whose addresses are in the header.
 */
final class ArrayArguments {
  /** Where an array comes from. */
  enum Source {
    HEADER,
    /** Where operands wait for a Java function, which leaves its result there. */
    STAGING,
    UNIFORMS,
    STARTS,
    ENDS,
    ROWS,
    RECORDS,
    INPUT,
    OUTPUT,
    ENTRY_INPUT,
    ENTRY_OUTPUT,
    TABLE
  }

  /** The JVM does not compile a call with many more. */
  static final int MOST = 48;

  /** The words of the header. */
  static final int RANGE = 0;

  static final int SQUARED_LIMIT = 1;
  static final int FIRST_ID = 2;
  static final int RANDOM_KEY = 3;
  static final int END = 4;
  static final int FIRST_ROW = 5;

  /** Where compact memory is written next. The code moves it on. */
  static final int MEMORY_START = 6;

  /** The rows whose lists are sure to fit into one batch together, or 0. */
  static final int GROUP_ROWS = 7;

  /** A vector of each lane's number, or of infinity for one that is before the first row. */
  static final int LANES = 8;

  /** A vector of what names each lane in a permutation. */
  static final int SELECTORS = 16;

  /** How many rows ahead of a block its neighbours' columns are prefetched. */
  static final int LEAD = 24;

  /**
   * In bytes of the staging array: where the next emitted row goes, and where the queue is full.
   */
  static final int QUEUED = 24;

  static final int QUEUE_END = 25;

  /** As in {@link NeighbourBlocks}. */
  static final int INPUT_PLANE = 26;

  static final int OUTPUT_PLANE = 27;
  static final int TABLES = 32;

  /** From here on there are three words for each array. */
  private static final int FOR_EACH_ARRAY = TABLES + 192;

  /** Above the return address and the six registers that a function must keep. */
  private static final int FIRST_ON_STACK = 7;

  final List<Source> sources = new ArrayList<>(List.of(Source.HEADER));
  final List<Integer> slots = new ArrayList<>(List.of(0));

  /** The index of the last number of pair memory that the code reaches. */
  int lastPlane;

  private final List<Integer> pinned = new ArrayList<>();
  private final Assembler code;

  ArrayArguments(Assembler code) {
    this.code = code;
  }

  /** The word that has all bits unless an array holds one value for all rows. */
  static int rowMask(int index) {
    return FOR_EACH_ARRAY + 3 * index;
  }

  static int lastIndex(int index) {
    return rowMask(index) + 1;
  }

  static int addressOfCopy(int index) {
    return rowMask(index) + 2;
  }

  static int headerLength(int arrays) {
    return rowMask(arrays);
  }

  /** Whether some arrays are copies. */
  boolean overflow() {
    return sources.size() > MOST;
  }

  /**
   * Takes the arrays of an earlier try at the same code, with those last that are cheapest to copy.
   */
  void orderLike(ArrayArguments earlier, BitSet readOfOthers) {
    for (int rank = 0; rank < 3; rank++) {
      for (int index = 0; index < earlier.sources.size(); index++) {
        Source source = earlier.sources.get(index);
        int slot = earlier.slots.get(index);
        int own =
            switch (source) {
              case TABLE -> 1;
              case INPUT -> readOfOthers.get(slot) ? 1 : 2;
              case OUTPUT -> 2;
              case ENTRY_INPUT, ENTRY_OUTPUT -> EntrySlots.isOfMemory(slot) ? 0 : 2;
              default -> 0;
            };
        if (own == rank) {
          int _ = indexOf(source, slot);
        }
      }
    }
  }

  boolean has(Source source, int slot) {
    return IntStream.range(0, sources.size())
        .anyMatch(index -> sources.get(index) == source && slots.get(index) == slot);
  }

  /** An array's place among the arguments. */
  int indexOf(Source source, int slot) {
    for (int index = 0; index < sources.size(); index++) {
      if (sources.get(index) == source && slots.get(index) == slot) {
        return index;
      }
    }
    sources.add(source);
    slots.add(slot);
    return sources.size() - 1;
  }

  /** Loads an array's address, and gives the register that then holds it. */
  int array(Source source, int slot) {
    boolean ofEntries = source == Source.ENTRY_INPUT || source == Source.ENTRY_OUTPUT;
    if (ofEntries && EntrySlots.memoryIndex(slot) > 0) {
      return plane(source, EntrySlots.memoryIndex(slot));
    }
    int index = indexOf(source, slot);
    int held = pinned.indexOf(index);
    if (held >= 0) {
      return Gpr.FIRST_SPARE + held;
    }
    code.load(Gpr.ARRAY, index < MOST ? onStack(index) : header(addressOfCopy(index)));
    return Gpr.ARRAY;
  }

  /** The same for a plane of pair memory. {@link #orderLike} keeps that from being a copy. */
  private int plane(Source source, int index) {
    lastPlane = Math.max(lastPlane, index);
    code.loadTimes(
        Gpr.ARRAY,
        header(source == Source.ENTRY_INPUT ? INPUT_PLANE : OUTPUT_PLANE),
        index * Double.BYTES);
    code.add(Gpr.ARRAY, onStack(indexOf(source, EntrySlots.memory(0))));
    return Gpr.ARRAY;
  }

  private static Memory onStack(int index) {
    return Operand.at(Assembler.STACK_POINTER, (FIRST_ON_STACK + index) * Long.BYTES);
  }

  /**
   * Keeps an array's address in a spare register, if one is left, for a loop that never returns.
   */
  void pin(Source source, int slot) {
    int register = Gpr.FIRST_SPARE + pinned.size();
    if (register < Gpr.COUNT) {
      code.load(register, Operand.register(array(source, slot)));
      pinned.add(indexOf(source, slot));
    }
  }

  void unpinAll() {
    pinned.clear();
  }

  /** It holds until the next array is loaded. */
  Memory header(int word) {
    return Operand.at(array(Source.HEADER, 0), word * Long.BYTES);
  }

  /** The same for an int in one of the arrays of the neighbour lists. */
  Memory listed(Source source, int index) {
    return new Memory(array(source, 0), index, 2, 0);
  }
}
