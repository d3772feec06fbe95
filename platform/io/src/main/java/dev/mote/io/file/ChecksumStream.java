package dev.mote.io.file;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes to a file, through gzip if it is compressed, and keeps its length and checksum. */
public final class ChecksumStream extends OutputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  /** The start of a file, by which a resumed run recognises it. */
  public record Prefix(long length, CRC32C checksum) {
    public static Prefix verified(Path file, long length, long expected) throws IOException {
      CRC32C checksum = new CRC32C();
      try (InputStream in = new CheckedInputStream(Files.newInputStream(file), checksum)) {
        if (IOUtils.skip(in, length) < length) {
          throw ResumeChecks.shorter();
        }
      }
      if (checksum.getValue() != expected) {
        throw ResumeChecks.different();
      }
      return new Prefix(length, checksum);
    }
  }

  private final CountingOutputStream file;
  private final boolean packed;
  private final Prefix before;
  private @Nullable OutputStream member;

  ChecksumStream(FileChannel channel, boolean packed, Prefix before) {
    file =
        new CountingOutputStream(
            new CheckedOutputStream(Channels.newOutputStream(channel), before.checksum()));
    this.packed = packed;
    this.before = before;
  }

  /** These bytes as one gzip member. */
  public static byte[] member(byte[] plain) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    }
    return packed.toByteArray();
  }

  long length() {
    return before.length() + file.getByteCount();
  }

  long checksum() {
    return before.checksum().getValue();
  }

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    member().write(bytes, from, count);
  }

  private OutputStream member() throws IOException {
    if (member == null) {
      OutputStream keptOpen = CloseShieldOutputStream.wrap(file);
      member = packed ? new GZIPOutputStream(keptOpen, BUFFER_BYTES) : keptOpen;
    }
    return member;
  }

  /** Makes the file whole as it stands. A gzip file may hold many members, and reads as one. */
  void endMember() throws IOException {
    if (member != null) {
      member.close();
      member = null;
    }
  }

  @Override
  public void close() throws IOException {
    if (length() == 0) {
      member(); // Even an empty gzip file needs one.
    }
    endMember();
    file.close();
  }
}
