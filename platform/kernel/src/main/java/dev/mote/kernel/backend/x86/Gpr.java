package dev.mote.kernel.backend.x86;

/** The job of each general-purpose register. None points into an array across a return to Java. */
final class Gpr {
  /** rax: the start of the array that the next instruction uses. */
  static final int ARRAY = 0;

  /** rcx: how many bytes into each plane the present round is. */
  static final int PLACE = 1;

  /** rdx. */
  static final int TEMPORARY = 2;

  /** rbx. */
  static final int FRAME = 3;

  /** rbp: the first row of the block. */
  static final int ROW = 5;

  /** rsi and rdi: the place in a neighbour list, and where its loop ends. */
  static final int ENTRY = 6;

  static final int END = 7;

  /** r8: the neighbour's row. If each lane has its own, they take all the following too. */
  static final int NEIGHBOUR = 8;

  /** r9 and r10: like {@link #PLACE}, for the neighbour's key and for packed pairs. */
  static final int KEY_PLACE = 9;

  static final int PACKED_PLACE = 10;

  /** r11: a bit for each lane that is in range. */
  static final int LANES = 11;

  /** r12 and the following are free unless eight lanes each have a neighbour of their own. */
  static final int FIRST_SPARE = 12;

  static final int COUNT = 16;

  private Gpr() {}
}
