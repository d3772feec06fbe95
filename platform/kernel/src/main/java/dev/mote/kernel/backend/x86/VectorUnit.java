package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.backend.x86.assembler.VectorOpcode;
import java.util.function.IntFunction;

/**
 * Writes operations on whole vectors, in one instruction set. A target may be one of the sources.
 * Any operation may overwrite the registers below {@link #firstFree}.
 */
abstract sealed class VectorUnit permits Avx2, Avx512 {
  /** The predicates of a comparison. All but the last two are false for NaN. */
  static final int EQUAL = 0;

  static final int LESS = 0x11;
  static final int AT_MOST = 0x12;
  static final int APART = 0x0C;
  static final int UNORDERED = 3;
  static final int UNEQUAL = 4;

  /** The bit that turns a predicate into its negation. */
  static final int OPPOSITE = 4;

  final int lanes;
  final Assembler code = new Assembler();
  final KernelFrame frame;
  final ArrayArguments arguments = new ArrayArguments(code);

  /** The slots in a neighbour's record. With none, neighbours are fetched from their columns. */
  int[] recorded = {};

  /** False while it writes a law for packed pairs, all of which are in range. */
  boolean hasIdleLanes = true;

  VectorUnit(int lanes) {
    this.lanes = lanes;
    frame = new KernelFrame(lanes);
  }

  /** The first of the registers that may hold numbers, or booleans. */
  abstract int firstFree(boolean booleans);

  /** The register after the last of them. */
  abstract int endOfFree(boolean booleans);

  /** An instruction with one source takes 0 as its first. */
  abstract void apply(VectorOpcode opcode, int target, int first, Operand second);

  void load(int target, Operand source) {
    if (!source.is(target)) {
      apply(VectorOpcode.VMOVUPD_LOAD, target, 0, source);
    }
  }

  void store(Memory target, int source) {
    apply(VectorOpcode.VMOVUPD_STORE, source, 0, target);
  }

  abstract void broadcast(int target, Memory number);

  /**
   * Loads a number for each lane, after a function has written what finds its address. That is as
   * fast as the instruction for it on any processor, and much faster on some.
   */
  abstract void gather(int target, IntFunction<Memory> address);

  /** Loads up to four numbers from a part of a record for each lane, and transposes them. */
  abstract void gatherParts(int[] targets, IntFunction<Memory> address);

  /** Takes the first or the second of each pair of numbers in the registers 0 and 1, by turns. */
  final void interleave(int target, int which) {
    apply(which == 0 ? VectorOpcode.VUNPCKLPD : VectorOpcode.VUNPCKHPD, target, 0, register(1));
  }

  /** It overwrites the temporary register and the one after it. */
  final void gatherFour(int target, int temporary, int firstLane, IntFunction<Memory> address) {
    for (int half = 0; half < 2; half++) {
      int pair = temporary + half;
      code.vex(VectorOpcode.VMOVSD, Assembler.XMM, pair, 0, address.apply(firstLane + 2 * half));
      code.vex(
          VectorOpcode.VMOVHPD, Assembler.XMM, pair, pair, address.apply(firstLane + 2 * half + 1));
    }
    code.vex(VectorOpcode.VINSERTF128, Assembler.YMM, target, temporary, register(temporary + 1));
    code.emit(1);
  }

  /** Loads two numbers into one of the 128-bit parts of a register. The first spoils the rest. */
  final void loadPair(int target, int part, Memory pair) {
    if (part == 0) {
      apply(VectorOpcode.VBROADCASTF128, target, 0, pair);
    } else {
      apply(VectorOpcode.VINSERTF128, target, target, pair);
      code.emit(part);
    }
  }

  /** Gives {@link Gpr#TEMPORARY} a bit for each lane in which a comparison holds. */
  abstract void compareToLaneBits(int predicate, int first, Operand second);

  /** For a vector of ints, which has half the length. */
  final void applyToInts(VectorOpcode opcode, int target, int first, Operand second) {
    code.vex(opcode, lanes == 8 ? Assembler.YMM : Assembler.XMM, target, first, second);
  }

  abstract void multiplyBits(int target, int first, Operand second);

  abstract void compare(int predicate, int target, int first, Operand second);

  /** The same, with the result in a register for numbers, as the frame holds a boolean. */
  abstract void compareToBits(int predicate, int target, int first, Operand second);

  abstract void compareUnsigned(int target, int lower, Operand higher);

  abstract void connect(boolean and, int target, int first, int second);

  abstract void not(int target, int source);

  abstract void select(int target, int condition, Operand then, int otherwise);

  /** The same with 0 otherwise. */
  abstract void keep(int target, int condition, Operand source);

  /** Gives a general-purpose register a bit for each lane of a boolean. */
  abstract void toLaneBits(int target, int condition);

  /** Makes a boolean of {@link Gpr#LANES}. */
  abstract void fromLaneBits(int target);

  /**
   * Call it before a run of {@link #pack} or {@link #unpackOver}, once {@link Gpr#LANES} is set.
   * Nothing else may then overwrite register 1 until the last is packed.
   */
  abstract void beginPacking();

  /** The same for a run of {@link #unpack}, which needs register 0 too. */
  abstract void beginUnpacking();

  /**
   * Puts the lanes that are in {@link Gpr#LANES} side by side in register 0, and anything after
   * them.
   */
  abstract void pack(int source);

  final void pack(Memory target, int source) {
    pack(source);
    store(target, 0);
  }

  /** Like {@link #unpack}, but the other lanes of a number keep what they have. */
  abstract void unpackOver(int target, Memory source);

  /** Gives each lane the one that its {@link ArrayArguments#SELECTORS selector} names. */
  abstract void permute(int target, int selectors, Memory source);

  /** Undoes {@link #pack}. It leaves 0 or false in the other lanes. */
  abstract void unpack(int target, Memory source);
}
