package dev.mote.io.checkpoint;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Writes little-endian values, each list after its length, and sums all that it writes. */
final class CheckpointOutput {
  /** The eight-byte values that are converted at a time. */
  static final int BATCH = 1 << 15;

  private final CheckedOutputStream out;
  private final ByteBuffer buffer = ByteBuffer.allocate(8 * BATCH).order(ByteOrder.LITTLE_ENDIAN);

  CheckpointOutput(OutputStream file) {
    out = new CheckedOutputStream(file, new CRC32C());
  }

  void bytes(byte[] bytes) throws IOException {
    out.write(bytes);
  }

  void integer(int value) throws IOException {
    out.write(buffer.putInt(0, value).array(), 0, Integer.BYTES);
  }

  void text(String text) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    integer(bytes.length);
    bytes(bytes);
  }

  void texts(List<String> texts) throws IOException {
    integer(texts.size());
    for (String text : texts) {
      text(text);
    }
  }

  void doubles(double[] values) throws IOException {
    integer(values.length);
    for (int from = 0; from < values.length; from += BATCH) {
      int length = Math.min(BATCH, values.length - from);
      buffer.asDoubleBuffer().put(values, from, length);
      out.write(buffer.array(), 0, 8 * length);
    }
  }

  void longs(long[] values) throws IOException {
    integer(values.length);
    for (int from = 0; from < values.length; from += BATCH) {
      int length = Math.min(BATCH, values.length - from);
      buffer.asLongBuffer().put(values, from, length);
      out.write(buffer.array(), 0, 8 * length);
    }
  }

  void checksum() throws IOException {
    integer((int) out.getChecksum().getValue());
  }
}
