package dev.mote.script.graal;

/**
 * The type of an outer value, as far as a kernel depends on it. A string, a function, an intrinsic,
 * a live object and a {@link Fact} are each a kind of their own.
 */
public enum ValueKind {
  NUMBER,
  BOOLEAN,
  UNDEFINED,
  NULL,
  ARRAY,
  OBJECT,
  HANDLE,
  /** A hole, an unknown parameter or a variable that is not yet set. */
  MISSING,
  UNDECLARED,
  /** A getter, or whatever else cannot be read without running code. */
  COMPUTED,
  /** A proxy, a host object, a symbol or a BigInt. */
  FOREIGN,
  /** A slot that the kernel never reads, since its parent is of another kind. */
  SKIPPED;

  /** Something that a kernel is built around, such as the length of an array that it spreads. */
  public record Fact(Object value) {}
}
