package dev.mote.io.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** Adds pieces to the end of a file, each as a whole or not at all. */
public final class FileAppender implements Closeable {
  // Not a channel, which the interrupt of Ctrl-C would close.
  private final RandomAccessFile file;

  public FileAppender(Path path) throws IOException {
    file = new RandomAccessFile(path.toFile(), "rw");
  }

  public void append(byte[] piece) throws IOException {
    long length = file.length();
    file.seek(length);
    try {
      file.write(piece);
    } catch (IOException full) {
      file.setLength(length);
      throw full;
    }
  }

  /** Waits until all pieces are on the disk. */
  @Override
  public void close() throws IOException {
    try (file) {
      file.getFD().sync();
    }
  }
}
