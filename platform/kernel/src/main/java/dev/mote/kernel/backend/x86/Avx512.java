package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.KANDB;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.KMOVB_FROM_GPR;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.KMOVB_TO_GPR;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.KNOTB;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.KORB;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VBLENDMPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VBROADCASTSD_EVEX;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCMPPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCOMPRESSPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VEXPANDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VINSERTF64X4;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_LOAD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPCMPUQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPMOVM2Q;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPMOVQ2M;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPMULLQ;

import dev.mote.kernel.backend.x86.ArrayArguments.Source;
import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.backend.x86.assembler.VectorOpcode;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Eight lanes. Booleans are in the mask registers, which are numbered from 32 here. */
final class Avx512 extends VectorUnit {
  /** A table of up to this many numbers is read by one permutation. */
  static final int SHORT_TABLE = 16;

  private static final int MASKS = 32;

  /** The first mask that can guard an instruction. */
  private static final int TEMPORARY_MASK = MASKS + 1;

  /** Which 128-bit parts a shuffle takes from each of its sources. */
  private static final int EVEN_QUARTERS = 0x88;

  private static final int ODD_QUARTERS = 0xDD;

  Avx512() {
    super(8);
  }

  @Override
  int firstFree(boolean booleans) {
    return booleans ? TEMPORARY_MASK + 1 : 3;
  }

  @Override
  int endOfFree(boolean booleans) {
    return booleans ? RegisterAllocator.COUNT : MASKS;
  }

  @Override
  void apply(VectorOpcode opcode, int target, int first, Operand second) {
    code.evex(opcode, target % MASKS, first, second, 0, false);
  }

  @Override
  void load(int target, Operand source) {
    if (target >= MASKS) {
      super.load(0, source);
      apply(VPMOVQ2M, target, 0, register(0));
    } else {
      super.load(target, source);
    }
  }

  @Override
  void store(Memory target, int source) {
    super.store(target, asVector(source));
  }

  private int asVector(int source) {
    if (source < MASKS) {
      return source;
    }
    apply(VPMOVM2Q, 0, 0, register(source - MASKS));
    return 0;
  }

  @Override
  void broadcast(int target, Memory number) {
    apply(VBROADCASTSD_EVEX, target, 0, number);
  }

  @Override
  void gather(int target, IntFunction<Memory> address) {
    gatherFour(0, 0, 0, address);
    gatherFour(1, 1, 4, address);
    apply(VINSERTF64X4, target, 0, register(1));
    code.emit(1);
  }

  /**
   * Each half of the lanes first puts its even numbers in one register, and its odd ones in
   * another.
   */
  @Override
  void gatherParts(int[] targets, IntFunction<Memory> address) {
    int[] firstHalf = Arrays.copyOf(targets, Math.min(2, targets.length));
    int[] secondHalf = Arrays.copyOf(new int[] {2, 0}, firstHalf.length);
    interleaveParts(firstHalf, 0, address);
    interleaveParts(secondHalf, 4, address);
    for (int index = targets.length - 1; index >= 0; index--) {
      apply(
          VectorOpcode.VSHUFF64X2,
          targets[index],
          firstHalf[index % 2],
          register(secondHalf[index % 2]));
      code.emit(index < 2 ? EVEN_QUARTERS : ODD_QUARTERS);
    }
  }

  private void interleaveParts(int[] targets, int firstLane, IntFunction<Memory> address) {
    for (int odd = 0; odd < 2; odd++) {
      code.vex(VMOVUPD_LOAD, Assembler.YMM, odd, 0, address.apply(firstLane + odd));
      apply(VINSERTF64X4, odd, odd, address.apply(firstLane + odd + 2));
      code.emit(1);
    }
    for (int odd = 0; odd < targets.length; odd++) {
      interleave(targets[odd], odd);
    }
  }

  @Override
  void compareToLaneBits(int predicate, int first, Operand second) {
    compare(predicate, TEMPORARY_MASK, first, second);
    toLaneBits(Gpr.TEMPORARY, TEMPORARY_MASK);
  }

  @Override
  void multiplyBits(int target, int first, Operand second) {
    apply(VPMULLQ, target, first, second);
  }

  @Override
  void compare(int predicate, int target, int first, Operand second) {
    apply(VCMPPD, target, first, second);
    code.emit(predicate);
  }

  @Override
  void compareToBits(int predicate, int target, int first, Operand second) {
    compare(predicate, TEMPORARY_MASK, first, second);
    apply(VPMOVM2Q, target, 0, register(TEMPORARY_MASK - MASKS));
  }

  @Override
  void compareUnsigned(int target, int lower, Operand higher) {
    apply(VPCMPUQ, target, lower, higher);
    code.emit(1); // Less than.
  }

  @Override
  void connect(boolean and, int target, int first, int second) {
    code.vex(and ? KANDB : KORB, 1, target - MASKS, first - MASKS, register(second - MASKS));
  }

  @Override
  void not(int target, int source) {
    code.vex(KNOTB, 0, target - MASKS, 0, register(source - MASKS));
  }

  @Override
  void select(int target, int condition, Operand then, int otherwise) {
    code.evex(VBLENDMPD, target, otherwise, then, condition - MASKS, false);
  }

  @Override
  void keep(int target, int condition, Operand source) {
    code.evex(VMOVUPD_LOAD, target, 0, source, condition - MASKS, true);
  }

  /** The other lanes are cleared, or keep what they have. A comparison is false there anyway. */
  void applyWhere(
      VectorOpcode opcode, int target, int condition, int first, Operand second, boolean clear) {
    code.evex(opcode, target % MASKS, first, second, condition - MASKS, clear);
  }

  @Override
  void toLaneBits(int target, int condition) {
    code.vex(KMOVB_TO_GPR, 0, target, 0, register(condition - MASKS));
  }

  @Override
  void fromLaneBits(int target) {
    code.vex(KMOVB_FROM_GPR, 0, target - MASKS, 0, register(Gpr.LANES));
  }

  @Override
  void beginUnpacking() {
    beginPacking();
  }

  @Override
  void beginPacking() {
    fromLaneBits(TEMPORARY_MASK);
  }

  /** In a register, since AMD's processors are very slow to compress into memory. */
  @Override
  void pack(int source) {
    if (source != 0 && source < MASKS) {
      clear(0);
    }
    code.evex(VCOMPRESSPD, asVector(source), 0, register(0), TEMPORARY_MASK - MASKS, true);
  }

  @Override
  void unpack(int target, Memory source) {
    clear(target < MASKS ? target : 0);
    code.evex(VEXPANDPD, target < MASKS ? target : 0, 0, source, TEMPORARY_MASK - MASKS, true);
    if (target >= MASKS) {
      load(target, register(0));
    }
  }

  /** Zen 4 waits for the old value of what it compresses or expands into, although none is kept. */
  private void clear(int target) {
    apply(VectorOpcode.VXORPD, target, target, register(target));
  }

  /** Copies the start of a table into two vectors, with NaN after its end. */
  void copyShortTable(Memory target, int slot) {
    int lastIndex = ArrayArguments.lastIndex(arguments.indexOf(Source.TABLE, slot));
    broadcast(1, arguments.header(lastIndex));
    load(2, arguments.header(ArrayArguments.SELECTORS));
    int table = arguments.array(Source.TABLE, slot);
    for (int offset = 0; offset < SHORT_TABLE * Double.BYTES; offset += frame.vectorBytes) {
      apply(VPCMPUQ, TEMPORARY_MASK, 2, register(1));
      code.emit(2); // At most.
      load(0, frame.bits(-1));
      code.evex(VMOVUPD_LOAD, 0, 0, Operand.at(table, offset), TEMPORARY_MASK - MASKS, false);
      store(target.plus(offset), 0);
      apply(VectorOpcode.VPADDQ, 2, 2, frame.bits(lanes));
    }
  }

  /** Reads such a copy. An index that is no whole number within it gives NaN. */
  void readShortTable(int target, Operand index, Memory table) {
    apply(VectorOpcode.VCVTTPD2QQ, 0, 0, index);
    apply(VectorOpcode.VANDPD, 0, 0, frame.bits(SHORT_TABLE - 1));
    apply(VectorOpcode.VCVTQQ2PD, 1, 0, register(0));
    compare(UNEQUAL, TEMPORARY_MASK, 1, index);
    load(target, table);
    apply(VectorOpcode.VPERMT2PD, target, 0, table.plus(frame.vectorBytes));
    code.evex(VectorOpcode.VPTERNLOGQ, target, 0, register(0), TEMPORARY_MASK - MASKS, false);
    code.emit(0xFF); // All bits set.
  }

  @Override
  void permute(int target, int selectors, Memory source) {
    apply(VectorOpcode.VPERMPD, target, selectors, source);
  }

  @Override
  void unpackOver(int target, Memory source) {
    code.evex(VEXPANDPD, target, 0, source, TEMPORARY_MASK - MASKS, false);
  }
}
