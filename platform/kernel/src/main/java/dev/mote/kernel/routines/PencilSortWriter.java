package dev.mote.kernel.routines;

import static dev.mote.kernel.backend.x86.assembler.Operand.at;
import static dev.mote.kernel.backend.x86.assembler.Operand.number;
import static dev.mote.kernel.backend.x86.assembler.Operand.register;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VADDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VANDPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VBROADCASTSD_VEX;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCMPPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCVTDQ2PD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VCVTTPD2DQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VDIVPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMAXPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMINPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVSD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_LOAD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMOVUPD_STORE;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VMULPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VPCMPGTQ;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VSUBPD;
import static dev.mote.kernel.backend.x86.assembler.VectorOpcode.VXORPD;
import static dev.mote.kernel.routines.RoutineWriter.RESULT;
import static dev.mote.kernel.routines.RoutineWriter.narrow;
import static dev.mote.kernel.routines.RoutineWriter.word;

import dev.mote.kernel.backend.x86.assembler.Assembler;
import dev.mote.kernel.backend.x86.assembler.Assembler.When;
import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import java.util.function.IntConsumer;

/** Writes the machine code of {@link PencilSort}, step by step as its Java has it. */
final class PencilSortWriter {
  /** The variants. There is one that describes each axis. */
  static final int SORTING = 0;

  static final int NUMBERING = 1;
  static final int DESCRIBING = 2;
  static final int VARIANTS = DESCRIBING + 3;

  /** The places of the arrays. What a variant reads of each row, and writes, is up to it. */
  static final int NUMBERS = 0;

  static final int FIRST_SITES = 1;
  static final int ROWS = 2;
  static final int VALUES = 3;
  static final int BY_PENCIL = 4;
  static final int BY_SITE = 5;
  static final int IDS = 6;
  static final int UNSORTED_X = 7;
  static final int UNSORTED_ROWS = 8;
  static final int BUCKET_OF = 9;
  static final int COUNTS = 10;
  static final int SORTED_X = 11;

  /** Places among the numbers. Those before the last also name the vectors that they fill. */
  static final int ORIGIN = 0;

  static final int SCALE = 1;
  private static final int FURTHEST = 2;
  private static final int NEGATIVE_FURTHEST = 3;
  private static final int ZERO = 4;
  private static final int INFINITY = 5;
  private static final int MAGNITUDE = 6;
  static final int OWNED = 7;

  /** The numbers end with room for a vector. */
  private static final int SPILL = 8;

  /** The other vectors. */
  private static final int LEAST = 8;

  private static final int MOST = 9;
  private static final int LAST_BUCKET = 10;
  private static final int DENSITY = 11;
  private static final int VALUE = 12;
  private static final int SPARE = 13;

  private static final int LANES = 4;

  private final RoutineWriter out;
  private final Assembler code;
  private final int pencil = word(0);
  private final int size = word(2);
  private final int numbers;
  private final int from;

  /** The address of the pencil's first row. */
  private final int rows;

  private final int index;

  /** Each step has its own use for these, and for the result's register. */
  private final int[] free = new int[7];

  PencilSortWriter(RoutineWriter out) {
    this.out = out;
    code = out.code;
    numbers = out.array(NUMBERS);
    from = out.spare();
    rows = out.spare();
    index = out.spare();
    for (int i = 0; i < free.length; i++) {
      free[i] = out.spare();
    }
  }

  static double[] numbers() {
    double[] numbers = new double[SPILL + LANES];
    numbers[INFINITY] = Double.POSITIVE_INFINITY;
    numbers[FURTHEST] = SortedSites.FURTHEST_SCALED;
    numbers[NEGATIVE_FURTHEST] = -SortedSites.FURTHEST_SCALED;
    numbers[MAGNITUDE] = Double.longBitsToDouble(Long.MAX_VALUE);
    return numbers;
  }

  private Memory spill() {
    return at(numbers, SPILL * Double.BYTES);
  }

  /** A function of the first pencil and the end of them. It returns the first that is left. */
  void write(int variant) {
    if (variant == NUMBERING) {
      renumber();
      return;
    }
    out.broadcastAll(0, numbers, OWNED);
    int loop = out.whileBelow(pencil, word(1));
    code.loadInt(from, narrow(out.array(FIRST_SITES, RESULT), pencil));
    code.loadInt(size, narrow(RESULT, pencil).plus(Integer.BYTES));
    code.subtract(size, register(from));
    code.loadAddress(rows, narrow(out.array(ROWS, rows), from));
    if (variant == SORTING) {
      scaleBuckets();
      findBuckets();
      int full = countBuckets();
      scatter();
      insert();
      out.repeat(loop, pencil, 1, word(1));
      code.land(full);
    } else {
      describe(variant - DESCRIBING);
      out.repeat(loop, pencil, 1, word(1));
    }
    code.load(RESULT, register(pencil));
  }

  private int overSites() {
    code.set(register(index), 0);
    return out.whileBelow(index, size);
  }

  /**
   * Gathers the values of the pencil's rows, four at a time and then one, for a function of that
   * count to take. It finds the least and the most, and leaves the last two free registers alone.
   */
  private void gather(IntConsumer take) {
    int values = out.array(VALUES, free[LANES]);
    out.ymm(VMOVUPD_LOAD, LEAST, 0, register(INFINITY));
    out.ymm(VSUBPD, MOST, ZERO, register(INFINITY));
    code.set(register(index), 0);
    for (int lanes : new int[] {LANES, 1}) {
      code.loadAddress(RESULT, at(size, 1 - lanes));
      int loop = out.whileBelow(index, RESULT);
      for (int lane = 0; lane < lanes; lane++) {
        code.loadInt(free[lane], narrow(rows, index).plus(lane * Integer.BYTES));
      }
      if (lanes == 1) {
        out.ymm(VBROADCASTSD_VEX, VALUE, 0, number(values, free[0]));
      } else {
        out.gatherFour(VALUE, values, free);
      }
      out.ymm(VMINPD, LEAST, VALUE, register(LEAST));
      out.ymm(VMAXPD, MOST, VALUE, register(MOST));
      take.accept(lanes);
      out.repeat(loop, index, lanes, RESULT);
    }
    for (int extreme : new int[] {LEAST, MOST}) {
      out.ymm(VMOVUPD_STORE, extreme, 0, spill());
      for (int lane = 0; lane < LANES; lane++) {
        out.ymm(VBROADCASTSD_VEX, VALUE, 0, spill().plus(lane * Double.BYTES));
        out.ymm(extreme == LEAST ? VMINPD : VMAXPD, extreme, extreme, register(VALUE));
      }
    }
  }

  /** Stores two numbers among those that each pencil has, of which there are 2 to some power. */
  private void storeForPencil(int power, int place, int first, int second) {
    code.load(index, register(pencil));
    code.shift(index, power);
    Memory pair = number(out.array(BY_PENCIL, RESULT), index).plus(place * Double.BYTES);
    out.xmm(VMOVSD_STORE, first, 0, pair);
    out.xmm(VMOVSD_STORE, second, 0, pair.plus(Double.BYTES));
  }

  private void describe(int axis) {
    int scaled = out.array(BY_SITE, free[5]);
    code.loadAddress(scaled, narrow(scaled, from));
    gather(lanes -> {
      PointScaling.writeScaling(out, VALUE, ORIGIN, SCALE);
      out.xmm(VMOVUPD_STORE, VALUE, 0, lanes == 1 ? spill() : narrow(scaled, index));
      if (lanes == 1) {
        code.loadInt(free[0], spill());
        code.storeInt(narrow(scaled, index), free[0]);
      }
    });
    if (axis > 0) {
      storeForPencil(2, 2 * axis - 2, LEAST, MOST);
    }
  }

  private void scaleBuckets() {
    int unsortedX = out.array(UNSORTED_X, free[5]);
    int unsortedRows = out.array(UNSORTED_ROWS, free[6]);
    gather(_ -> {
      out.ymm(VMOVUPD_STORE, VALUE, 0, number(unsortedX, index));
      out.xmm(VMOVUPD_LOAD, VALUE, 0, narrow(rows, index));
      out.xmm(VMOVUPD_STORE, VALUE, 0, narrow(unsortedRows, index));
    });
    code.loadAddress(RESULT, at(size, -1));
    out.broadcastInt(LAST_BUCKET, RESULT);
    out.ymm(VCVTDQ2PD, LAST_BUCKET, 0, register(LAST_BUCKET));
    out.ymm(VSUBPD, DENSITY, MOST, register(LEAST));
    out.ymm(VDIVPD, DENSITY, LAST_BUCKET, register(DENSITY));
    out.ymm(VANDPD, DENSITY, DENSITY, register(MAGNITUDE));
    out.ymm(VCMPPD, VALUE, DENSITY, register(INFINITY));
    code.emit(RoutineWriter.LESS);
    out.ymm(VANDPD, DENSITY, DENSITY, register(VALUE));
    storeForPencil(1, 0, LEAST, DENSITY);
  }

  /** It also clears the counts, and turns each x into a long that orders as it does. */
  private void findBuckets() {
    int unsortedX = out.array(UNSORTED_X, free[0]);
    int bucketOf = out.array(BUCKET_OF, free[1]);
    int counts = out.array(COUNTS, free[2]);
    int loop = overSites();
    // Adding 0 takes the sign off −0.
    out.ymm(VADDPD, VALUE, ZERO, number(unsortedX, index));
    out.ymm(VPCMPGTQ, SPARE, ZERO, register(VALUE));
    out.ymm(VANDPD, SPARE, SPARE, register(MAGNITUDE));
    out.ymm(VXORPD, SPARE, SPARE, register(VALUE));
    out.ymm(VMOVUPD_STORE, SPARE, 0, number(unsortedX, index));
    out.ymm(VSUBPD, VALUE, VALUE, register(LEAST));
    out.ymm(VMULPD, VALUE, VALUE, register(DENSITY));
    // Whatever x is, even NaN, this keeps the bucket within the arrays.
    out.ymm(VMAXPD, VALUE, VALUE, register(ZERO));
    out.ymm(VMINPD, VALUE, VALUE, register(LAST_BUCKET));
    out.ymm(VCVTTPD2DQ, VALUE, 0, register(VALUE));
    out.xmm(VMOVUPD_STORE, VALUE, 0, narrow(bucketOf, index));
    out.xmm(VMOVUPD_STORE, ZERO, 0, narrow(counts, index));
    out.repeat(loop, index, LANES, size);
  }

  /** Returns the jump that is taken if a bucket is full. */
  private int countBuckets() {
    int bucketOf = out.array(BUCKET_OF, free[1]);
    int counts = out.array(COUNTS, free[2]);
    int bucket = free[0];
    int count = RESULT;
    int loop = overSites();
    code.loadInt(bucket, narrow(bucketOf, index));
    code.loadInt(count, narrow(counts, bucket));
    code.add(register(count), 1);
    code.storeInt(narrow(counts, bucket), count);
    out.repeat(loop, index, 1, size);

    int buckets = out.array(BY_SITE, free[3]);
    int next = free[4];
    int sizes = free[5];
    code.loadAddress(buckets, narrow(buckets, from));
    code.load(next, register(from));
    code.set(register(sizes), 0);
    loop = overSites();
    code.loadInt(count, narrow(counts, index));
    code.or(sizes, register(count));
    code.storeInt(narrow(counts, index), next);
    code.storeInt(narrow(buckets, index), next);
    out.addTo(next, count);
    out.repeat(loop, index, 1, size);
    code.set(register(count), PencilSort.FULL_BUCKET);
    code.compare(sizes, register(count));
    return code.jump(When.NOT_LESS);
  }

  /** The counts hold sites, and not places in the pencil. */
  private void scatter() {
    int bucketOf = out.array(BUCKET_OF, free[1]);
    int counts = out.array(COUNTS, free[2]);
    int unsortedX = out.array(UNSORTED_X, free[3]);
    int unsortedRows = out.array(UNSORTED_ROWS, free[4]);
    int sortedX = out.array(SORTED_X, free[5]);
    int place = free[6];
    int bucket = free[0];
    int loop = overSites();
    code.loadInt(bucket, narrow(bucketOf, index));
    code.loadInt(place, narrow(counts, bucket));
    code.loadAddress(RESULT, at(place, 1));
    code.storeInt(narrow(counts, bucket), RESULT);
    code.subtract(place, register(from));
    code.loadInt(RESULT, narrow(unsortedRows, index));
    code.storeInt(narrow(rows, place), RESULT);
    code.load(RESULT, number(unsortedX, index));
    code.store(number(sortedX, place), RESULT);
    out.repeat(loop, index, 1, size);
  }

  /** Ids are not negative, so they order as their bits do. */
  private void insert() {
    int keys = out.array(SORTED_X, free[0]);
    int ids = out.array(IDS, free[1]);
    int key = free[2];
    int row = free[3];
    int place = free[4];
    int otherKey = free[5];
    int other = free[6];
    code.set(register(index), 0);
    int next = code.position();
    code.load(otherKey, number(keys, index));
    code.add(register(index), 1);
    code.compare(index, register(size));
    int done = code.jump(When.NOT_LESS);
    code.compare(otherKey, number(keys, index));
    code.jumpBack(When.LESS, next);

    code.load(key, number(keys, index));
    code.loadInt(row, narrow(rows, index));
    code.load(place, register(index));
    int shift = code.position();
    code.load(otherKey, number(keys, place).plus(-Double.BYTES));
    code.loadInt(other, narrow(rows, place).plus(-Integer.BYTES));
    code.compare(otherKey, register(key));
    int afterLesser = code.jump(When.LESS);
    int greater = code.jump(When.NOT_ZERO);
    code.load(RESULT, number(ids, row));
    code.compare(RESULT, number(ids, other));
    int afterOlder = code.jump(When.NOT_LESS);
    code.land(greater);
    code.store(number(keys, place), otherKey);
    code.storeInt(narrow(rows, place), other);
    code.add(register(place), -1);
    code.jumpBack(When.NOT_ZERO, shift);
    code.land(afterLesser);
    code.land(afterOlder);
    code.store(number(keys, place), key);
    code.storeInt(narrow(rows, place), row);
    code.jumpBack(next);
    code.land(done);
  }

  /** A function of the first site, the end of them and the next row, which it also returns. */
  private void renumber() {
    int site = word(0);
    int order = out.array(VALUES, free[0]);
    int newRows = out.array(BY_SITE, free[1]);
    int owned = free[2];
    int old = free[3];
    out.array(ROWS, rows);
    code.load(owned, at(numbers, OWNED * Double.BYTES));
    code.load(RESULT, register(word(2)));
    int loop = out.whileBelow(site, word(1));
    code.loadInt(old, narrow(rows, site));
    code.compare(old, register(owned));
    int ghost = code.jump(When.NOT_LESS);
    code.storeInt(narrow(order, RESULT), old);
    out.xmm(VMOVD, VALUE, 0, register(RESULT));
    out.xmm(VCVTDQ2PD, VALUE, 0, register(VALUE));
    out.xmm(VMOVSD_STORE, VALUE, 0, number(newRows, old));
    code.storeInt(narrow(rows, site), RESULT);
    code.add(register(RESULT), 1);
    code.land(ghost);
    out.repeat(loop, site, 1, word(1));
  }
}
