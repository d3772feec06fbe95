package dev.mote.script.lower.symbolic;

/**
 * A local variable or a property of a local object. {@code ControlFlow} holds its value on each
 * path.
 */
public final class LocalSlot {
  public enum Role {
    VARIABLE,
    CONSTANT,
    /** A function's name within itself. Its text does not show whether that can be reassigned. */
    OWN_NAME,
    /** The {@code var} that sloppy code makes for a function declared in an inner block. */
    HOISTED
  }

  private Role role;

  public LocalSlot(Role role) {
    this.role = role;
  }

  public Role role() {
    return role;
  }

  public void setRole(Role role) {
    this.role = role;
  }
}
