package dev.mote.api;

import java.nio.file.Path;

/** Saves and loads an engine's world, in the format that a file's extension names. */
public interface Storage {
  /** Writes the present world. An earlier file is replaced only by a whole one. */
  void save(Path file);

  /**
   * Saves in a given format, whatever the file is called.
   *
   * @param format one of the format's extensions, such as {@code xyz}
   */
  default void save(Path file, String format) {
    throw new MoteException("this program does not let you choose the format of a saved file");
  }

  /**
   * Adds one frame's particles, as {@link World#add(Frame)} does, and returns their count. With no
   * world yet it starts one. If it fails, nothing has changed.
   *
   * @param frame counted from 0, or back from the end: −1 is the last
   */
  long load(Path file, long frame);

  /**
   * Loads in a given format, whatever the file is called.
   *
   * @param format one of the format's extensions, such as {@code xyz}
   */
  default long load(Path file, long frame, String format) {
    throw new MoteException("this program does not let you choose the format of a loaded file");
  }

  /** Loads the first frame. */
  default long load(Path file) {
    return load(file, 0);
  }
}
