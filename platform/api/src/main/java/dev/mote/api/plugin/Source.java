package dev.mote.api.plugin;

import dev.mote.api.MoteException;
import java.io.BufferedReader;
import java.io.InputStream;

/**
 * The file that a format reads, unpacked if it ends in {@code .gz}. Use one of {@link #text} and
 * {@link #bytes}; each gives the same object every time, and needs no closing.
 */
public interface Source {
  /** The file's name, without its folder. */
  String name();

  /** Buffered text in UTF-8. Bytes that are not UTF-8 fail the load. */
  BufferedReader text();

  /** Buffered bytes. */
  InputStream bytes();

  /** An error to throw, placed at a line of the file, counted from 1. */
  MoteException error(long line, String cause);

  /** Tells the user something about the file, such as a part that was skipped. */
  void warn(String message);
}
