package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.KMOVW_TO_GPR;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VADDPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VANDNPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VANDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VBLENDVPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCMPPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCVTPD2PS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VFMADD231PS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VINSERTF128;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVMSKPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_LOAD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPADDD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPBROADCASTD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPCMPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPCMPEQD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPSUBD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSHUFPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPS;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VXORPD;
import static dev.mote.kernel.call.Blocks.WIDTH;
import static dev.mote.kernel.routines.RoutineWriter.RESULT;
import static dev.mote.kernel.routines.RoutineWriter.narrow;
import static dev.mote.kernel.routines.RoutineWriter.word;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.backend.x86.assembler.VectorOpcode;

/**
 * Writes the machine code of {@link LaneSplit}, a function of the first block, the end of the
 * blocks and the length of the result so far. For each block it gathers the entries' points side by
 * side, packs every lane's neighbours into a list of its own, and interleaves those.
 */
final class LaneSplitWriter {
  /** The places of the arrays. The columns are the coordinates, and then any radii. */
  static final int STARTS = 0;

  static final int ENDS = 1;
  static final int ROWS = 2;
  static final int NEW_ENDS = 3;
  static final int NEW_ROWS = 4;
  static final int HEADER = 5;
  static final int SCRATCH = 6;
  static final int PATTERNS = 7;
  static final int COLUMNS = 8;

  /** Places in the header. The growth is a double, and what each lane found takes a vector. */
  static final int FIRST_ROW = 0;

  static final int DISTANCE = 1;
  private static final int GROWTH = 2;
  private static final int SHARE = 4;
  private static final int MAGNITUDE = 5;
  static final int FOUND = 8;

  /** The ints by which it may write past the end of the result. */
  static final int OVERRUN = 32;

  /** The entries in a vector of floats. */
  private static final int PIECE = 2 * WIDTH;

  private static final int LINE = 64;

  /** The scratch's first lines, which have a value for each lane. The first three are the axes. */
  private static final int OWN_REACH = 3;

  private static final int OWN_ROW = 4;
  private static final int COUNTS = 5;

  /** Three longs: the block, the end of the blocks, and the address of its list. */
  private static final int BLOCK = 6;

  private static final int HEAD_LINES = 7;

  /** Vectors. The first four have the columns of a piece, and four from ORIGINS their origins. */
  private static final int OTHERS = 4;

  private static final int SQUARED = 5;
  private static final int SPARE = 6;
  private static final int ORIGINS = 8;
  private static final int OWN_ROWS = 12;
  private static final int TOTALS = 13;

  private final RoutineWriter out;
  private final Assembler code;
  private final int dimensions;
  private final int columns;
  private final int capacity;

  private final int scratch;
  private final int patterns;
  private final int entry = word(0);
  private final int end = word(1);
  private final int bits = word(2);
  private final int valid;
  private final int[] counts = new int[8];

  LaneSplitWriter(RoutineWriter out, int dimensions, boolean sized, int capacity) {
    this.out = out;
    this.dimensions = dimensions;
    this.capacity = capacity;
    code = out.code;
    columns = sized ? dimensions + 1 : dimensions;
    scratch = out.array(SCRATCH);
    patterns = out.array(PATTERNS);
    valid = out.spare();
    for (int lane = 0; lane < counts.length; lane++) {
      counts[lane] = out.spare();
    }
  }

  static int[] header() {
    int[] header = new int[FOUND + 8];
    header[GROWTH] = (int) Double.doubleToRawLongBits(LaneSplit.GROWTH);
    header[GROWTH + 1] = (int) (Double.doubleToRawLongBits(LaneSplit.GROWTH) >> 32);
    header[SHARE] = Float.floatToRawIntBits(LaneSplit.SHARE);
    header[MAGNITUDE] = Integer.MAX_VALUE;
    return header;
  }

  /** After the head come planes: a list for each lane, and the floats of each column. */
  static int scratchLength(int capacity) {
    return (HEAD_LINES + 1) * LINE / Integer.BYTES + (WIDTH + 4) * planeLength(capacity);
  }

  /** A piece longer than it must be, which also keeps the planes in different sets of the cache. */
  private static int planeLength(int capacity) {
    return capacity + LINE / Integer.BYTES;
  }

  private int plane(int number) {
    return HEAD_LINES * LINE + number * planeLength(capacity) * Integer.BYTES;
  }

  private Memory inLane(int lane, int index) {
    return narrow(scratch, index).plus(plane(lane));
  }

  private Memory staged(int column) {
    return narrow(scratch, entry).plus(plane(WIDTH + column));
  }

  private Memory own(int line, int lane) {
    return at(scratch, line * LINE + lane * Integer.BYTES);
  }

  private static Memory field(int header, int place) {
    return at(header, place * Integer.BYTES);
  }

  void write() {
    code.load(RESULT, register(word(2)));
    code.add(register(scratch), LINE - 1);
    code.set(register(bits), -LINE);
    code.and(scratch, register(bits));
    code.store(own(BLOCK, 0), word(0));
    code.store(own(BLOCK, 2), word(1));
    out.ymm(VXORPD, TOTALS, TOTALS, register(TOTALS));
    int loop = code.position();
    beginBlock();
    gather();
    sift();
    interleave();
    code.load(entry, own(BLOCK, 0));
    code.storeInt(narrow(out.array(NEW_ENDS, bits), entry), RESULT);
    code.add(register(entry), 1);
    code.store(own(BLOCK, 0), entry);
    code.compare(entry, own(BLOCK, 2));
    code.jumpBack(When.LESS, loop);
    out.ymm(VMOVUPD_STORE, TOTALS, 0, field(out.array(HEADER, bits), FOUND));
  }

  private void beginBlock() {
    int block = counts[0];
    int row = counts[1];
    int header = out.array(HEADER, counts[2]);
    code.load(block, own(BLOCK, 0));
    code.loadInt(row, field(header, FIRST_ROW));
    code.loadAddress(row, new Memory(row, block, Integer.numberOfTrailingZeros(WIDTH), 0));
    out.broadcastInt(OWN_ROWS, row);
    out.ymm(VPADDD, OWN_ROWS, OWN_ROWS, at(patterns, LanePatterns.COUNTING));
    out.ymm(VMOVUPD_STORE, OWN_ROWS, 0, own(OWN_ROW, 0));
    for (int column = 0; column < columns; column++) {
      Memory first = number(out.array(COLUMNS + column, bits), row);
      out.broadcastDouble(ORIGINS + column, column < dimensions ? first : field(header, GROWTH));
      out.full(narrowing(column), column, ORIGINS + column, first);
      out.full(VCVTPD2PS, column, 0, register(column));
    }
    writeOwnReach(header);
    code.loadInt(entry, narrow(out.array(STARTS, entry), block));
    code.loadInt(end, narrow(out.array(ENDS, end), block));
    code.subtract(end, register(entry));
    code.loadAddress(bits, narrow(out.array(ROWS, bits), entry));
    code.store(own(BLOCK, 4), bits);
  }

  /** It finds the list's address in {@link #bits}, and its length in {@link #end}. */
  private void gather() {
    for (int column = 0; column < columns; column++) {
      out.array(COLUMNS + column, counts[4 + column]);
    }
    code.set(register(entry), 0);
    int loop = out.whileBelow(entry, end);
    for (int first = 0; first < WIDTH; first += 4) {
      for (int i = 0; i < 4; i++) {
        code.loadInt(counts[i], narrow(bits, entry).plus((first + i) * Integer.BYTES));
      }
      for (int column = 0; column < columns; column++) {
        out.gatherFour(0, counts[4 + column], counts);
        out.ymm(narrowing(column), 0, ORIGINS + column, register(0));
        out.ymm(VCVTPD2PS, 0, 0, register(0));
        out.xmm(VMOVUPD_STORE, 0, 0, staged(column).plus(first * Float.BYTES));
      }
    }
    out.repeat(loop, entry, WIDTH, end);
  }

  /** Without radii it stores the square. */
  private void writeOwnReach(int header) {
    int reach = SQUARED;
    out.ymm(VPBROADCASTD, reach, 0, field(header, DISTANCE));
    if (columns > dimensions) {
      out.ymm(VADDPS, reach, reach, register(dimensions));
    }
    out.ymm(VPBROADCASTD, SPARE, 0, field(header, MAGNITUDE));
    out.ymm(VPBROADCASTD, SPARE + 1, 0, field(header, SHARE));
    for (int axis = 0; axis < dimensions; axis++) {
      out.ymm(VMOVUPD_STORE, axis, 0, own(axis, 0));
    }
    for (int column = 0; column < columns; column++) {
      out.ymm(VANDPD, column, column, register(SPARE));
      out.ymm(VMULPS, column, column, register(SPARE + 1));
      out.ymm(VADDPS, reach, reach, register(column));
    }
    if (columns == dimensions) {
      out.ymm(VMULPS, reach, reach, register(reach));
    }
    out.ymm(VMOVUPD_STORE, reach, 0, own(OWN_REACH, 0));
  }

  /** What makes a coordinate one from the origin, or grows a radius. */
  private VectorOpcode narrowing(int column) {
    return column < dimensions ? VSUBPD : VMULPD;
  }

  private void sift() {
    for (int lane = 0; lane < WIDTH; lane++) {
      code.set(register(counts[lane]), 0);
    }
    code.set(register(entry), 0);
    int loop = out.whileBelow(entry, end);
    for (int column = 0; column < columns; column++) {
      out.full(VMOVUPD_LOAD, column, 0, staged(column));
    }
    code.load(bits, own(BLOCK, 4));
    out.full(VMOVUPD_LOAD, OTHERS, 0, narrow(bits, entry));
    code.loadAddress(valid, at(entry, PIECE));
    code.limit(valid, register(end));
    code.subtract(valid, register(entry));
    code.loadInt(valid, narrow(patterns, valid).plus(LanePatterns.LOW_BITS));
    for (int lane = 0; lane < WIDTH; lane++) {
      siftFor(lane);
    }
    out.repeat(loop, entry, PIECE, end);
  }

  private void siftFor(int lane) {
    for (int axis = 0; axis < dimensions; axis++) {
      out.withBroadcast(VSUBPS, SPARE, axis, own(axis, lane));
      out.full(axis == 0 ? VMULPS : VFMADD231PS, SQUARED, SPARE, register(SPARE));
    }
    if (columns > dimensions) {
      out.withBroadcast(VADDPS, SPARE, dimensions, own(OWN_REACH, lane));
      out.full(VMULPS, SPARE, SPARE, register(SPARE));
    } else {
      out.full(VPBROADCASTD, SPARE, 0, own(OWN_REACH, lane));
    }
    if (out.wide) {
      out.withBroadcast(VPCMPD, RoutineWriter.MASK, OTHERS, own(OWN_ROW, lane));
      code.emit(RoutineWriter.UNEQUAL);
      code.evex(VCMPPS, RoutineWriter.MASK, SQUARED, register(SPARE), RoutineWriter.MASK, false);
      code.emit(RoutineWriter.NOT_ABOVE);
      out.xmm(KMOVW_TO_GPR, bits, 0, register(RoutineWriter.MASK));
    } else {
      out.ymm(VCMPPS, SQUARED, SQUARED, register(SPARE));
      code.emit(RoutineWriter.NOT_ABOVE);
      out.withBroadcast(VPCMPEQD, SPARE, OTHERS, own(OWN_ROW, lane));
      out.ymm(VANDNPS, SQUARED, SPARE, register(SQUARED));
      out.ymm(VMOVMSKPS, bits, 0, register(SQUARED));
    }
    // The entries past the end come last, so it is enough that they are not counted.
    code.and(bits, register(valid));
    out.packFull(inLane(lane, counts[lane]), OTHERS, bits, patterns);
    out.addCount(counts[lane], bits);
  }

  /** Takes four places of all lanes at a time. A lane that has ended gives its own row. */
  private void interleave() {
    int longest = counts[0];
    for (int lane = 0; lane < WIDTH; lane++) {
      code.storeInt(own(COUNTS, lane), counts[lane]);
      code.compare(longest, register(counts[lane]));
      code.moveIf(When.LESS, longest, register(counts[lane]));
    }
    int negativeLeft = ORIGINS;
    int minusOne = ORIGINS + 1;
    out.ymm(VXORPD, negativeLeft, negativeLeft, register(negativeLeft));
    out.ymm(VPSUBD, negativeLeft, negativeLeft, own(COUNTS, 0));
    out.ymm(VPSUBD, TOTALS, TOTALS, register(negativeLeft));
    out.ymm(VPCMPEQD, minusOne, minusOne, register(minusOne));
    int target = out.array(NEW_ROWS, valid);
    code.loadAddress(target, narrow(target, RESULT));
    code.loadAddress(RESULT, new Memory(RESULT, longest, Integer.numberOfTrailingZeros(WIDTH), 0));
    code.set(register(entry), 0);
    int loop = out.whileBelow(entry, longest);
    transpose();
    for (int place = 0; place < 4; place++) {
      out.ymm(VBLENDVPS, place, OWN_ROWS, register(place));
      code.emit(negativeLeft << 4);
      out.ymm(VMOVUPD_STORE, place, 0, at(target, place * WIDTH * Integer.BYTES));
      out.ymm(VPSUBD, negativeLeft, negativeLeft, register(minusOne));
    }
    code.add(register(target), 4 * WIDTH * Integer.BYTES);
    out.repeat(loop, entry, 4, longest);
  }

  /** Gives each of the first four vectors one place of all lanes. */
  private void transpose() {
    for (int lane = 0; lane < 4; lane++) {
      out.xmm(VMOVUPD_LOAD, lane, 0, inLane(lane, entry));
      if (out.wide) {
        out.ymm(VINSERTF128, lane, lane, inLane(lane + 4, entry));
        code.emit(1);
      }
    }
    for (int i = 0; i < 4; i++) {
      // The lower two places of two lanes, or their upper two.
      out.ymm(VSHUFPS, 4 + i, i & 2, register((i & 2) + 1));
      code.emit(i % 2 == 0 ? 0x44 : 0xEE);
    }
    for (int place = 0; place < 4; place++) {
      out.ymm(VSHUFPS, place, 4 + place / 2, register(6 + place / 2));
      code.emit(place % 2 == 0 ? 0x88 : 0xDD);
    }
  }
}
