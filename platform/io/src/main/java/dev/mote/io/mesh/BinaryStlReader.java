package dev.mote.io.mesh;

import static java.nio.charset.StandardCharsets.UTF_16;

import dev.mote.api.MoteException;
import dev.mote.io.mesh.MeshBuilder.Vertex;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Reads binary STL: a header of 80 bytes, a count, and 50 bytes for each triangle. Those are a
 * normal and three corners as little-endian floats, and two bytes of attributes.
 */
record BinaryStlReader(InputStream in, MeshBuilder mesh) {
  private static final int HEADER = 84;
  private static final int RECORD = 50;
  private static final int VECTOR = 12;

  /**
   * Many binary files begin with "solid", as text ones do. The high byte of any count within the
   * limit is zero, however, and only text in UTF-16 has such a byte.
   */
  static boolean recognises(InputStream in) throws IOException {
    in.mark(HEADER + RECORD);
    byte[] head = in.readNBytes(HEADER + RECORD);
    in.reset();
    return IntStream.range(0, head.length).anyMatch(at -> head[at] == 0)
        && !new String(head, UTF_16).strip().toLowerCase(Locale.ROOT).startsWith("solid");
  }

  void read() throws IOException {
    byte[] header = in.readNBytes(HEADER);
    if (header.length < HEADER) {
      throw new MoteException("it ends within the header of a binary STL file");
    }
    long count = Integer.toUnsignedLong(littleEndian(header).getInt(HEADER - Integer.BYTES));
    if (count > MeshBuilder.MOST_TRIANGLES) {
      throw new MoteException(
          "its binary header counts %d triangles, and the limit is %d"
              .formatted(count, MeshBuilder.MOST_TRIANGLES));
    }
    byte[] bytes = new byte[RECORD];
    ByteBuffer record = littleEndian(bytes);
    for (int number = 1; number <= count; number++) {
      if (in.readNBytes(bytes, 0, RECORD) < RECORD) {
        throw new MoteException(
            "it is cut off in triangle " + number + " of the " + count + " that its header counts");
      }
      mesh.add(
          List.of(corner(record, 1, number), corner(record, 2, number), corner(record, 3, number)));
    }
    requireNoMoreTriangles(count);
  }

  private static Vertex corner(ByteBuffer record, int corner, int number) {
    double[] at = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      at[axis] = record.getFloat(VECTOR * corner + Float.BYTES * axis);
      if (!Double.isFinite(at[axis])) {
        throw new MoteException("triangle " + number + " has the coordinate " + at[axis]);
      }
    }
    return new Vertex(at[0], at[1], at[2]);
  }

  /**
   * Some programs end a file with padding or a line of text. Anything else that is long enough may
   * be triangles, which a wrong count or a joining of two files has left out.
   */
  private void requireNoMoreTriangles(long count) throws IOException {
    byte[] rest = in.readNBytes(HEADER + 2 * RECORD);
    int end = rest.length;
    while (end > 0 && rest[end - 1] == rest[rest.length - 1]) {
      end--;
    }
    if (rest.length >= RECORD && IntStream.range(0, end).anyMatch(at -> rest[at] < '\t')) {
      throw new MoteException(
          "its header counts " + count + " triangles, but more data follows them; export it again");
    }
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
