package dev.mote.kernel.call;

/** What a kernel gives. */
public enum Purpose {
  /** Every field that the program writes, and {@link Slots#REMOVED} if it removes. */
  ACT,
  /** The same bits as {@link #ACT}, and {@link Slots#VIRIAL}. */
  ACT_WITH_VIRIAL,
  /** The same bits as {@link #ACT}, and the diagonal of {@link Slots#virial}. */
  ACT_WITH_DIAGONAL,
  /** For a pair force or a law: only {@link Slots#ENERGY}, the virial and its whole tensor. */
  MEASURE;

  public boolean givesVirial() {
    return this == ACT_WITH_VIRIAL || this == MEASURE;
  }

  /** Whether it gives this element of the virial's tensor. */
  public boolean givesVirial(int along, int force) {
    return this == MEASURE || (this == ACT_WITH_DIAGONAL && along == force);
  }
}
