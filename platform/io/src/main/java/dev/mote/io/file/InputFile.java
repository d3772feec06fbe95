package dev.mote.io.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Source;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A file as a format reads it. */
public final class InputFile implements Source, Closeable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MOST_BYTES_VERIFIED = 256 << 20;

  private final Path file;
  private final Consumer<String> warnings;
  private final InputStream bytes;
  private final BufferedReader text;

  public InputFile(Path file, Consumer<String> warnings) throws IOException {
    this.file = file;
    this.warnings = warnings;
    if (Files.isDirectory(file)) {
      throw new MoteException("it is a folder");
    }
    bytes = new BufferedInputStream(unpacked(file), BUFFER_BYTES);
    text = new BufferedReader(new InputStreamReader(bytes, UTF_8.newDecoder()));
  }

  private static InputStream unpacked(Path file) throws IOException {
    InputStream plain = Files.newInputStream(file);
    try {
      return FileName.of(file).packed() ? new LimitedGzipStream(plain) : plain;
    } catch (IOException notGzip) {
      plain.close();
      throw notGzip;
    }
  }

  @Override
  public String name() {
    return FileName.of(file).whole();
  }

  @Override
  public BufferedReader text() {
    return text;
  }

  @Override
  public InputStream bytes() {
    return bytes;
  }

  @Override
  public MoteException error(long line, String cause) {
    return new MoteException(cause, file + ":" + line, null);
  }

  @Override
  public void warn(String message) {
    warnings.accept(file + ": " + message);
  }

  /** A gzip's checksum is at its end, which the reader of an early frame does not reach. */
  public void verifyRest() throws IOException {
    try {
      if (FileName.of(file).packed()) {
        bytes.skipNBytes(MOST_BYTES_VERIFIED);
      }
    } catch (EOFException expected) {
      // The end, or a cut after the frames that were read.
    }
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
