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
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** The way of bytes into a file: through gzip if it is packed, then counted and checksummed. */
public final class ChecksumStream extends OutputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  /** The first bytes of a file, by which it is known again. */
  public record Prefix(long length, CRC32C checksum) {
    public static Prefix verified(Path file, long length, long expected) throws IOException {
      CRC32C checksum = new CRC32C();
      byte[] buffer = new byte[BUFFER_BYTES];
      try (InputStream in = Files.newInputStream(file)) {
        for (long left = length; left > 0; ) {
          int read = in.read(buffer, 0, (int) Math.min(left, buffer.length));
          if (read < 0) {
            throw ResumeChecks.shorter();
          }
          checksum.update(buffer, 0, read);
          left -= read;
        }
      }
      if (checksum.getValue() != expected) {
        throw ResumeChecks.different();
      }
      return new Prefix(length, checksum);
    }
  }

  private final OutputStream file;
  private final boolean packed;
  private final CRC32C checksum;
  private long length;
  private @Nullable OutputStream member;

  ChecksumStream(FileChannel channel, boolean packed, Prefix before) {
    file = Channels.newOutputStream(channel);
    this.packed = packed;
    checksum = before.checksum();
    length = before.length();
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
    return length;
  }

  long checksum() {
    return checksum.getValue();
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
      member = packed ? new GZIPOutputStream(new Counted(), BUFFER_BYTES) : new Counted();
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
    if (length == 0) {
      member(); // Even an empty gzip file needs one.
    }
    endMember();
    file.close();
  }

  private final class Counted extends OutputStream {
    @Override
    public void write(int one) throws IOException {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
      file.write(bytes, from, count);
      checksum.update(bytes, from, count);
      length += count;
    }
  }
}
