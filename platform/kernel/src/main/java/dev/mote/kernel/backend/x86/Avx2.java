package dev.mote.kernel.backend.x86;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VANDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VBLENDVPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VBROADCASTSD_VEX;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCMPPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVMSKPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VORPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPADDQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPCMPGTQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPERMPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPMULUDQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPSLLVQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPSRLVQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VXORPD;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Operand;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.backend.x86.assembler.VectorOpcode;
import java.util.function.IntFunction;

/** Four lanes. Booleans share the sixteen registers with numbers. */
final class Avx2 extends VectorUnit {
  private static final int PATTERNS = 16;

  /**
   * For each pattern of lanes, a vector that packs it, one that unpacks it, and it as a boolean.
   */
  private enum Table {
    PACK,
    UNPACK,
    BOOLEAN;

    int start() {
      return ArrayArguments.TABLES + 4 * PATTERNS * (this == PACK ? 0 : this == UNPACK ? 1 : 2);
    }
  }

  Avx2() {
    super(4);
  }

  static void fillTables(long[] header) {
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
      for (int lane = 0, packed = 0; lane < 4; lane++) {
        if ((pattern >> lane & 1) != 0) {
          header[Table.PACK.start() + 4 * pattern + packed] = halvesOf(lane);
          header[Table.UNPACK.start() + 4 * pattern + lane] = halvesOf(packed++);
          header[Table.BOOLEAN.start() + 4 * pattern + lane] = -1;
        }
      }
    }
  }

  /** Only floats can be permuted by a variable. */
  static long halvesOf(int lane) {
    return (2L * lane + 1) << 32 | 2L * lane;
  }

  private void lookUp(int target, Table table) {
    code.load(Gpr.TEMPORARY, register(Gpr.LANES));
    code.shift(Gpr.TEMPORARY, 5);
    load(target, arguments.header(table.start()).indexedBy(Gpr.TEMPORARY));
  }

  @Override
  int firstFree(boolean booleans) {
    return 2;
  }

  @Override
  int endOfFree(boolean booleans) {
    return 16;
  }

  @Override
  void apply(VectorOpcode opcode, int target, int first, Operand second) {
    code.vex(opcode, Assembler.YMM, target, first, second);
  }

  @Override
  void broadcast(int target, Memory number) {
    apply(VBROADCASTSD_VEX, target, 0, number);
  }

  @Override
  void gather(int target, IntFunction<Memory> address) {
    gatherFour(target, 0, 0, address);
  }

  @Override
  void gatherParts(int[] targets, IntFunction<Memory> address) {
    for (int index = 0; index < targets.length; index++) {
      for (int lane = 0; lane < lanes && index % 2 == 0; lane++) {
        loadPair(lane % 2, lane / 2, address.apply(lane).plus(index * Double.BYTES));
      }
      interleave(targets[index], index % 2);
    }
  }

  @Override
  void compareToLaneBits(int predicate, int first, Operand second) {
    compare(predicate, 0, first, second);
    toLaneBits(Gpr.TEMPORARY, 0);
  }

  /** From the products of halves. That of the two upper ones falls outside 64 bits. */
  @Override
  void multiplyBits(int target, int first, Operand second) {
    Memory half = frame.bits(Integer.SIZE);
    apply(VPSRLVQ, 0, first, half);
    apply(VPMULUDQ, 0, 0, second);
    load(1, second);
    apply(VPSRLVQ, 1, 1, half);
    apply(VPMULUDQ, 1, 1, register(first));
    apply(VPADDQ, 0, 0, register(1));
    apply(VPSLLVQ, 0, 0, half);
    apply(VPMULUDQ, 1, first, second);
    apply(VPADDQ, target, 0, register(1));
  }

  @Override
  void compare(int predicate, int target, int first, Operand second) {
    apply(VCMPPD, target, first, second);
    code.emit(predicate);
  }

  @Override
  void compareToBits(int predicate, int target, int first, Operand second) {
    compare(predicate, target, first, second);
  }

  @Override
  void compareUnsigned(int target, int lower, Operand higher) {
    int limit = higher instanceof Operand.Register held ? held.number() : 1;
    load(limit, higher);
    apply(VPCMPGTQ, 0, limit, register(lower));
    // The comparison has a sign, so what is negative must be made false.
    select(target, lower, frame.bits(0), 0);
  }

  @Override
  void connect(boolean and, int target, int first, int second) {
    apply(and ? VANDPD : VORPD, target, first, register(second));
  }

  @Override
  void not(int target, int source) {
    apply(VXORPD, target, source, frame.bits(-1));
  }

  @Override
  void select(int target, int condition, Operand then, int otherwise) {
    apply(VBLENDVPD, target, otherwise, then);
    code.emit(condition << 4);
  }

  @Override
  void keep(int target, int condition, Operand source) {
    apply(VANDPD, target, condition, source);
  }

  @Override
  void toLaneBits(int target, int condition) {
    apply(VMOVMSKPD, target, 0, register(condition));
  }

  @Override
  void fromLaneBits(int target) {
    lookUp(target, Table.BOOLEAN);
  }

  @Override
  void beginPacking() {
    lookUp(1, Table.PACK);
  }

  @Override
  void pack(int source) {
    apply(VPERMPS, 0, 1, register(source));
  }

  @Override
  void beginUnpacking() {
    lookUp(0, Table.UNPACK);
    load(1, arguments.header(Table.BOOLEAN.start()).indexedBy(Gpr.TEMPORARY));
  }

  @Override
  void unpack(int target, Memory source) {
    apply(VPERMPS, target, 0, source);
    apply(VANDPD, target, target, register(1));
  }

  @Override
  void permute(int target, int selectors, Memory source) {
    apply(VPERMPS, target, selectors, source);
  }

  @Override
  void unpackOver(int target, Memory source) {
    load(1, source);
    lookUp(0, Table.UNPACK);
    apply(VPERMPS, 1, 0, register(1));
    lookUp(0, Table.BOOLEAN);
    select(target, 0, register(1), target);
  }
}
