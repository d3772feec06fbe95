package dev.mote.io;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file that grows during a run, and that a resumed run takes up where a checkpoint left it. */
public interface Resumable {
  Path file();

  /** Puts what is written so far on the disk, and describes it in a line for a checkpoint. */
  String mark();

  /**
   * Checks that the file is the one that was marked, and changes nothing.
   *
   * @param mark null if the checkpoint does not know the file
   * @return what cuts the file back to the mark, so that writing can go on
   */
  Runnable resume(@Nullable String mark);
}
