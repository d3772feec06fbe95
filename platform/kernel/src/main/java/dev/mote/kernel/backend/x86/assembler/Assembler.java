package dev.mote.kernel.backend.x86.assembler;

import static dev.mote.kernel.backend.x86.assembler.Operand.register;

import dev.mote.kernel.backend.x86.assembler.Operand.Memory;
import dev.mote.kernel.backend.x86.assembler.Operand.Register;
import java.util.Arrays;

/**
 * Encodes the few forms of instruction that kernels need. A library with all of them would take
 * longer to load than a kernel takes to write. Whole numbers have 64 bits unless a name says so.
 */
public final class Assembler {
  /** When a jump is taken. */
  public enum When {
    ZERO(4),
    NOT_ZERO(5),
    LESS(12),
    NOT_LESS(13);

    private final int code;

    When(int code) {
      this.code = code;
    }
  }

  /** The lengths of vectors. */
  public static final int XMM = 0;

  public static final int YMM = 1;
  public static final int ZMM = 2;

  /** rsp. */
  public static final int STACK_POINTER = 4;

  private byte[] bytes = new byte[4096];
  private int position;

  public int position() {
    return position;
  }

  /** Drops all that was written after a position. */
  public void rewind(int to) {
    position = to;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, position);
  }

  public void emit(int... values) {
    if (position + values.length > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    for (int value : values) {
      bytes[position++] = (byte) value;
    }
  }

  private void emitInt(int value) {
    emit(value, value >> 8, value >> 16, value >> 24);
  }

  public void load(int target, Operand source) {
    general(1, target, source, 0x8B);
  }

  /** It clears the upper half. */
  public void loadInt(int target, Operand source) {
    general(0, target, source, 0x8B);
  }

  /** It clears all other bits. */
  public void loadLowByte(int target, int source) {
    general(1, target, register(source), 0x0F, 0xB6);
  }

  public void store(Memory target, int source) {
    general(1, source, target, 0x89);
  }

  public void storeInt(Memory target, int source) {
    general(0, source, target, 0x89);
  }

  public void moveIf(When when, int target, Operand source) {
    general(1, target, source, 0x0F, 0x40 | when.code);
  }

  public void set(Operand target, int value) {
    general(1, 0, target, 0xC7);
    emitInt(value);
  }

  public void setLong(int target, long value) {
    emit(0x48 | target >> 3, 0xB8 | (target & 7));
    emitInt((int) value);
    emitInt((int) (value >> 32));
  }

  public void loadAddress(int target, Memory address) {
    general(1, target, address, 0x8D);
  }

  public void add(Operand target, int value) {
    general(1, 0, target, 0x81);
    emitInt(value);
  }

  public void add(int target, Operand source) {
    general(1, target, source, 0x03);
  }

  public void loadTimes(int target, Operand source, int factor) {
    general(1, target, source, 0x69);
    emitInt(factor);
  }

  public void subtract(int target, Operand source) {
    general(1, target, source, 0x2B);
  }

  public void subtractFrom(Memory target, int source) {
    general(1, source, target, 0x29);
  }

  public void multiply(int target, Operand source) {
    general(1, target, source, 0x0F, 0xAF);
  }

  /** An int times a factor below 128. It clears the upper half. */
  public void loadIntTimes(int target, Operand source, int factor) {
    general(0, target, source, 0x6B);
    emit(factor);
  }

  public void and(int target, Operand source) {
    general(1, target, source, 0x23);
  }

  public void or(int target, Operand source) {
    general(1, target, source, 0x0B);
  }

  /** To the left, or for a negative count to the right with zeros coming in. */
  public void shift(int target, int count) {
    general(1, count < 0 ? 5 : 4, register(target), 0xC1);
    emit(Math.abs(count));
  }

  public void countBits(int target, int source) {
    emit(0xF3);
    general(1, target, register(source), 0x0F, 0xB8);
  }

  /** Leaves the lesser of the two in the register. */
  public void limit(int target, Operand most) {
    compare(target, most);
    general(1, target, most, 0x0F, 0x4F);
  }

  public void compare(int first, Operand second) {
    general(1, first, second, 0x3B);
  }

  public void test(int value) {
    general(1, value, register(value), 0x85);
  }

  /** Asks for the cache line that is some bytes after an address, which need not be a valid one. */
  public void prefetch(Memory address, int ahead) {
    general(0, 1, address.plus(ahead), 0x0F, 0x18);
  }

  public void push(int source) {
    emit(0x40 | source >> 3, 0x50 | (source & 7));
  }

  public void pop(int target) {
    emit(0x40 | target >> 3, 0x58 | (target & 7));
  }

  /** Clears the upper halves of the vectors, which would slow other code down, and returns. */
  public void leave() {
    emit(0xC5, 0xF8, 0x77, 0xC3);
  }

  /** Starts a forward jump, which {@link #land} completes. */
  public int jump(When when) {
    emit(0x0F, 0x80 | when.code, 0, 0, 0, 0);
    return position;
  }

  public int jump() {
    emit(0xE9, 0, 0, 0, 0);
    return position;
  }

  public void land(int jump) {
    int here = position;
    position = jump - Integer.BYTES;
    emitInt(here - jump);
    position = here;
  }

  public void jumpBack(When when, int target) {
    emit(0x0F, 0x80 | when.code);
    emitInt(target - position - Integer.BYTES);
  }

  public void jumpBack(int target) {
    emit(0xE9);
    emitInt(target - position - Integer.BYTES);
  }

  public void jumpToAddressIn(int target) {
    general(0, 4, register(target), 0xFF);
  }

  /** Pads up to the next multiple of 32 bytes, where a loop is fetched fastest. */
  public void align() {
    while (-position % 32 != 0) {
      if (32 - position % 32 >= 8) {
        emit(0x0F, 0x1F, 0x84, 0, 0, 0, 0, 0);
      } else {
        emit(0x90);
      }
    }
  }

  /** For registers below 16, and at most 256 bits. An instruction with one source takes 0 first. */
  public void vex(VectorOpcode opcode, int length, int target, int first, Operand second) {
    emit(
        0xC4,
        (~extensions(target, second) & 7) << 5 | opcode.map,
        opcode.wide << 7 | (~first & 15) << 3 | length << 2 | opcode.prefix,
        opcode.code);
    operands(target, second, false);
  }

  /** For 512 bits. With a mask other than 0, the lanes outside it are kept or are cleared. */
  public void evex(
      VectorOpcode opcode, int target, int first, Operand second, int mask, boolean clear) {
    emit(
        0x62,
        (~extensions(target, second) & 7) << 5 | (~target & 16) | opcode.map,
        opcode.wide << 7 | (~first & 15) << 3 | 4 | opcode.prefix,
        (clear ? 0x80 : 0) | ZMM << 5 | (~first & 16) >> 1 | mask,
        opcode.code);
    operands(target, second, true);
  }

  private void general(int wide, int register, Operand other, int... opcode) {
    emit(0x40 | wide << 3 | extensions(register, other));
    emit(opcode);
    operands(register, other, false);
  }

  /** The bits R, X and B, which do not fit into the byte of operands. */
  private static int extensions(int register, Operand other) {
    int high = (register & 8) >> 1;
    return other instanceof Memory memory
        ? high | (memory.index() & 8) >> 2 | memory.base() >> 3
        : high | ((Register) other).number() >> 3;
  }

  /**
   * EVEX scales an offset of one byte in a way that depends on the instruction, so it gets none.
   */
  private void operands(int register, Operand other, boolean evex) {
    int middle = (register & 7) << 3;
    if (!(other instanceof Memory memory)) {
      emit(0xC0 | middle | (((Register) other).number() & 7));
      return;
    }
    int offset = memory.offset();
    int size =
        offset == 0 && (memory.base() & 7) != 5 ? 0 : offset == (byte) offset && !evex ? 1 : 2;
    if (memory.index() != Memory.NO_INDEX || (memory.base() & 7) == STACK_POINTER) {
      emit(
          size << 6 | middle | 4,
          memory.shift() << 6 | (memory.index() & 7) << 3 | (memory.base() & 7));
    } else {
      emit(size << 6 | middle | (memory.base() & 7));
    }
    if (size == 1) {
      emit(offset);
    } else if (size == 2) {
      emitInt(offset);
    }
  }
}
