package dev.mote.io.checkpoint;

import static dev.mote.io.checkpoint.CheckpointOutput.BATCH;

import dev.mote.api.MoteException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * Reads what {@link CheckpointOutput} wrote. A length may be damaged, so memory is taken only as
 * the values arrive.
 */
final class CheckpointInput {
  private static final int TRUSTED_LENGTH = 1 << 20;

  private final CheckedInputStream in;
  private final ByteBuffer buffer = ByteBuffer.allocate(8 * BATCH).order(ByteOrder.LITTLE_ENDIAN);

  CheckpointInput(InputStream file) {
    in = new CheckedInputStream(file, new CRC32C());
  }

  byte[] atMost(int length) throws IOException {
    return in.readNBytes(length);
  }

  int integer() throws IOException {
    return next(Integer.BYTES).getInt(0);
  }

  int count() throws IOException {
    int count = integer();
    if (count < 0) {
      throw new MoteException("it is damaged: a length is out of range");
    }
    return count;
  }

  String text() throws IOException {
    int length = count();
    byte[] bytes = atMost(length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    return new String(bytes, StandardCharsets.UTF_8);
  }

  List<String> texts() throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      texts.add(text());
    }
    return texts;
  }

  double[] doubles() throws IOException {
    int count = count();
    double[] values = {};
    for (int from = 0; from < count; from += BATCH) {
      int length = Math.min(BATCH, count - from);
      values = from < values.length ? values : Arrays.copyOf(values, room(from, count));
      next(8 * length).asDoubleBuffer().get(values, from, length);
    }
    return values;
  }

  long[] longs() throws IOException {
    int count = count();
    long[] values = {};
    for (int from = 0; from < count; from += BATCH) {
      int length = Math.min(BATCH, count - from);
      values = from < values.length ? values : Arrays.copyOf(values, room(from, count));
      next(8 * length).asLongBuffer().get(values, from, length);
    }
    return values;
  }

  private static int room(int read, int count) {
    return (int) Math.min(count, Math.max(TRUSTED_LENGTH, 4L * read));
  }

  /** Reads the checksum, which must end the file. */
  void requireChecksum() throws IOException {
    int sum = (int) in.getChecksum().getValue();
    if (integer() != sum || in.read() >= 0) {
      throw new MoteException("it is damaged: its checksum does not match");
    }
  }

  private ByteBuffer next(int length) throws IOException {
    if (in.readNBytes(buffer.array(), 0, length) < length) {
      throw new EOFException();
    }
    return buffer;
  }
}
