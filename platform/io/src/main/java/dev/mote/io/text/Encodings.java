package dev.mote.io.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;

/** Reads UTF-8, UTF-16 and Windows-1252 without being told which it is. */
final class Encodings {
  private static final Charset WINDOWS = Charset.forName("windows-1252");

  private Encodings() {}

  /** The same text in bytes of which ASCII takes one each. A byte-order mark stays, in UTF-8. */
  static InputStream narrowed(InputStream bytes) throws IOException {
    PushbackInputStream in = new PushbackInputStream(bytes, 2);
    byte[] head = in.readNBytes(2);
    in.unread(head);
    if (head.length < 2) {
      return in;
    } else if ((head[0] == -1 && head[1] == -2) || (head[0] != 0 && head[1] == 0)) {
      return new Utf8(new InputStreamReader(in, UTF_16LE));
    } else if ((head[0] == -2 && head[1] == -1) || (head[0] == 0 && head[1] != 0)) {
      return new Utf8(new InputStreamReader(in, UTF_16BE));
    }
    return in;
  }

  /** UTF-8 if it is that, and else Windows-1252. */
  static String decode(byte[] bytes, int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    return text.indexOf('\uFFFD') < 0 ? text : new String(bytes, from, to - from, WINDOWS);
  }

  private static final class Utf8 extends InputStream {
    private final Reader text;
    private final char[] chars = new char[1 << 13];
    private ByteBuffer ready = ByteBuffer.allocate(0);

    Utf8(Reader text) {
      this.text = text;
    }

    @Override
    public int read() throws IOException {
      return fill() ? ready.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (!fill()) {
        return -1;
      }
      int count = Math.min(length, ready.remaining());
      ready.get(into, offset, count);
      return count;
    }

    private boolean fill() throws IOException {
      if (!ready.hasRemaining()) {
        int count = text.read(chars, 0, chars.length - 1);
        if (count < 0) {
          return false;
        } else if (Character.isHighSurrogate(chars[count - 1])) {
          count += Math.max(0, text.read(chars, count, 1));
        }
        ready = ByteBuffer.wrap(new String(chars, 0, count).getBytes(UTF_8));
      }
      return true;
    }
  }
}
