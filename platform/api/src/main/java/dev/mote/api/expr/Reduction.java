package dev.mote.api.expr;

/**
 * How the values that callbacks give to one element of a {@link Code.Target} are combined, in no
 * promised order.
 */
public enum Reduction {
  /** The element becomes the value from the highest id, and from that particle's last call. */
  LAST,
  /** The exact sum of the element and all values, rounded once. */
  SUM,
  MIN,
  MAX
}
