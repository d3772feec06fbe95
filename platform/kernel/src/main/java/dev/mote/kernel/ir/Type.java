package dev.mote.kernel.ir;

/** What a node gives. */
public enum Type {
  NUMBER,
  BOOLEAN,
  /** Sixty-four of them. */
  BITS,
  /** The place of a row in the columns. */
  INDEX,
  NOTHING
}
