package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.backend.x86.assembler.VectorOpcode;
import dev.mote.kernel.call.Blocks;

/**
 * Writes a System V function of three ints and some arrays. It hands out the general-purpose
 * registers; a routine numbers its vectors itself, below 16.
 */
final class RoutineWriter {
  /** rax. */
  static final int RESULT = 0;

  /** The predicates of a comparison. The first two are false for NaN, and the rest true. */
  static final int LESS = 0x11;

  static final int AT_MOST = 0x12;
  static final int UNEQUAL = 4;
  static final int NOT_AT_MOST = 0x16;
  static final int NOT_ABOVE = 0x1A;

  /** The way to round, with no exception for a fraction. */
  static final int DOWN = 9;

  /** The mask register that {@link #packFull} goes by, with 512 bits. */
  static final int MASK = 1;

  /** In bytes. A processor's own prefetching starts anew on every page. */
  static final int AHEAD = 2048;

  /** Beside the mask of an instruction: it takes one number from memory for all lanes. */
  private static final int BROADCAST = 0x10;

  /** rdi, rsi and rdx. */
  private static final int[] WORDS = {7, 6, 2};

  /** Those that a function must keep: rbx, rbp and r12 to r15. */
  private static final int[] KEPT = {3, 5, 12, 13, 14, 15};

  private static final int[] FREE = {1, 8, 9, 10, 11, 3, 5, 12, 13, 14, 15};

  /** The vector that {@link #pack} overwrites. */
  private static final int SELECTORS = 15;

  final Assembler code = new Assembler();

  /** Whether the widest vectors have 512 bits, and not 256. */
  final boolean wide = Blocks.WIDTH == 8;

  private int taken;

  RoutineWriter() {
    for (int register : KEPT) {
      code.push(register);
    }
  }

  byte[] finish() {
    for (int i = KEPT.length - 1; i >= 0; i--) {
      code.pop(KEPT[i]);
    }
    code.leave();
    return code.toBytes();
  }

  /** The register that holds one of the ints. */
  static int word(int index) {
    return WORDS[index];
  }

  /** A register that nothing uses yet. */
  int spare() {
    return FREE[taken++];
  }

  /** Puts the start of an array into a register of its own. */
  int array(int place) {
    return array(place, spare());
  }

  /** The same in a given register. */
  int array(int place, int target) {
    code.load(target, Operand.at(Assembler.STACK_POINTER, Long.BYTES * (KEPT.length + 1 + place)));
    return target;
  }

  /** An element of an array of ints or floats. */
  static Memory narrow(int array, int index) {
    return new Memory(array, index, 2, 0);
  }

  /** Asks for the doubles that a loop will reach in some arrays. */
  void prefetch(int index, int... arrays) {
    for (int array : arrays) {
      code.prefetch(Operand.number(array, index), AHEAD);
    }
  }

  void addTo(int target, int other) {
    code.loadAddress(target, new Memory(target, other, 0, 0));
  }

  /** Starts a loop that runs while one register is below another. Hand the result to repeat. */
  int whileBelow(int counter, int end) {
    code.compare(counter, register(end));
    return code.jump(When.NOT_LESS);
  }

  /** Ends such a loop, with a step for its counter. */
  void repeat(int loop, int counter, int step, int end) {
    if (step != 0) {
      code.add(register(counter), step);
    }
    code.compare(counter, register(end));
    code.jumpBack(When.LESS, loop);
    code.land(loop);
  }

  /** An instruction on 256 bits. One with a single source takes 0 as its first. */
  void ymm(VectorOpcode opcode, int target, int first, Operand second) {
    code.vex(opcode, Assembler.YMM, target, first, second);
  }

  /** The same on 128 bits. */
  void xmm(VectorOpcode opcode, int target, int first, Operand second) {
    code.vex(opcode, Assembler.XMM, target, first, second);
  }

  /** The same on the widest vectors. */
  void full(VectorOpcode opcode, int target, int first, Operand second) {
    if (wide) {
      code.evex(opcode, target, first, second, 0, false);
    } else {
      ymm(opcode, target, first, second);
    }
  }

  void broadcastDouble(int target, Memory number) {
    full(wide ? VectorOpcode.VBROADCASTSD_EVEX : VectorOpcode.VBROADCASTSD_VEX, target, 0, number);
  }

  /** Loads the four doubles at some places. It overwrites the vector after the target. */
  void gatherFour(int target, int array, int[] places) {
    for (int half = 0; half < 2; half++) {
      int pair = target + half;
      xmm(VectorOpcode.VMOVSD, pair, 0, Operand.number(array, places[2 * half]));
      xmm(VectorOpcode.VMOVHPD, pair, pair, Operand.number(array, places[2 * half + 1]));
    }
    ymm(VectorOpcode.VINSERTF128, target, target, register(target + 1));
    code.emit(1);
  }

  /** Fills some vectors, from a first on, each with one double of an array. */
  void broadcastAll(int first, int array, int count) {
    for (int i = 0; i < count; i++) {
      ymm(VectorOpcode.VBROADCASTSD_VEX, first + i, 0, Operand.at(array, i * Double.BYTES));
    }
  }

  /** Gives each of eight ints the value of a general-purpose register. */
  void broadcastInt(int target, int source) {
    xmm(VectorOpcode.VMOVD, target, 0, register(source));
    ymm(VectorOpcode.VPBROADCASTD, target, 0, register(target));
  }

  /**
   * Like {@link #full}, with one float or int for all lanes. The target must not be the first
   * source.
   */
  void withBroadcast(VectorOpcode opcode, int target, int first, Memory second) {
    if (wide) {
      code.evex(opcode, target, first, second, BROADCAST, false);
    } else {
      ymm(VectorOpcode.VPBROADCASTD, target, 0, second);
      ymm(opcode, target, first, register(target));
    }
  }

  /** Gives a register a bit for each float that is less. It overwrites the first vector. */
  void less(int bits, int first, Operand second) {
    full(VectorOpcode.VCMPPS, wide ? MASK : first, first, second);
    code.emit(LESS);
    if (wide) {
      xmm(VectorOpcode.KMOVW_TO_GPR, bits, 0, register(MASK));
    } else {
      ymm(VectorOpcode.VMOVMSKPS, bits, 0, register(first));
    }
  }

  /** Stores the chosen ints of a widest vector side by side, and anything after them. */
  void packFull(Memory target, int source, int bits, int patterns) {
    if (wide) {
      // AMD's processors are very slow to compress into memory, and wait for a register's old
      // value.
      ymm(VectorOpcode.VXORPD, SELECTORS, SELECTORS, register(SELECTORS));
      code.evex(VectorOpcode.VCOMPRESSPS, source, 0, register(SELECTORS), MASK, true);
      full(VectorOpcode.VMOVUPD_STORE, SELECTORS, 0, target);
    } else {
      pack(target, source, bits, patterns);
    }
  }

  /**
   * The same for eight ints, chosen by some bits. It multiplies those by the bytes of a vector,
   * which makes them a place in the {@link LanePatterns}.
   */
  void pack(Memory target, int source, int bits, int patterns) {
    code.shift(bits, 5);
    ymm(VectorOpcode.VMOVUPD_LOAD, SELECTORS, 0, new Memory(patterns, bits, 0, 0));
    ymm(VectorOpcode.VPERMPS, SELECTORS, SELECTORS, register(source));
    ymm(VectorOpcode.VMOVUPD_STORE, SELECTORS, 0, target);
  }

  /** Adds the number of set bits to a register. It overwrites them. */
  void addCount(int target, int bits) {
    code.countBits(bits, bits);
    addTo(target, bits);
  }
}
