package dev.mote.kernel.call;

/** What a kernel gives. */
public enum Purpose {
  /** Every field that the program writes, and {@link Slots#REMOVED} if it removes. */
  ACT,
  /** For a pair force or a law: only {@link Slots#ENERGY} and {@link Slots#VIRIAL}. */
  MEASURE
}
