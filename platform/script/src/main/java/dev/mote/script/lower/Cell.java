package dev.mote.script.lower;

/** A local variable or a property of a local object. {@link Flow} holds its value on each path. */
final class Cell {
  enum Role {
    VARIABLE,
    CONSTANT,
    /** A function's name within itself. Its text does not show whether that can be reassigned. */
    OWN_NAME,
    /** The {@code var} that sloppy code makes for a function declared in an inner block. */
    HOISTED
  }

  private Role role;

  Cell(Role role) {
    this.role = role;
  }

  Role role() {
    return role;
  }

  void setRole(Role role) {
    this.role = role;
  }
}
