package dev.mote.core.state;

/** Sizes for arrays that are kept from step to step. */
public final class Growth {
  private Growth() {}

  /** A length with some room to grow, so that a slowly growing scene seldom reallocates. */
  public static int roomy(int needed) {
    return Math.addExact(needed, needed / 16 + 64);
  }
}
