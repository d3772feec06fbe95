package dev.mote.api.plugin;

/** Something that a plugin adds to mote. One instance serves all of an engine's worlds, in turn. */
public interface Extension {
  /** What users call it. No two extensions of one kind share a name. */
  String name();

  /** One line that says what it does. */
  default String help() {
    return "";
  }
}
