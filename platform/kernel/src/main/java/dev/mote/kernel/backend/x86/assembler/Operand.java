package dev.mote.kernel.backend.x86.assembler;

/** What an instruction reads or writes in the place that may be a register or memory. */
public sealed interface Operand {
  /** The instruction says of which kind it is. */
  record Register(int number) implements Operand {}

  /** At {@code base + (index << shift) + offset}. The index may be {@link #NO_INDEX}. */
  record Memory(int base, int index, int shift, int offset) implements Operand {
    /** The stack pointer's number, which stands for none in this place. */
    static final int NO_INDEX = 4;

    public Memory plus(int bytes) {
      return new Memory(base, index, shift, offset + bytes);
    }

    public Memory indexedBy(int register) {
      return new Memory(base, register, 0, offset);
    }
  }

  static Register register(int number) {
    return new Register(number);
  }

  static Memory at(int base, int offset) {
    return new Memory(base, Memory.NO_INDEX, 0, offset);
  }

  /** An element of an array of doubles. */
  static Memory number(int array, int index) {
    return new Memory(array, index, 3, 0);
  }

  default boolean is(int register) {
    return this instanceof Register own && own.number == register;
  }
}
