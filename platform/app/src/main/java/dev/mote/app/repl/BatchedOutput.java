package dev.mote.app.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Collects whole lines, so that a run which prints much redraws the prompt seldom. */
final class BatchedOutput extends OutputStream {
  /** Beyond this the writer waits for the terminal, so that Ctrl-C finds little still to print. */
  private static final int MOST_BYTES = 16_384;

  private final Consumer<String> screen;
  private final Object delivering = new Object();
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();

  BatchedOutput(Consumer<String> screen) {
    this.screen = screen;
  }

  @Override
  public void write(int oneByte) {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    synchronized (this) {
      for (int at = offset; at < offset + length; at++) {
        unfinished.write(bytes[at]);
        if (bytes[at] == '\n') {
          lines.writeBytes(unfinished.toByteArray());
          unfinished.reset();
        }
      }
    }
    if (lines.size() > MOST_BYTES) {
      deliver();
    }
  }

  void deliver() {
    synchronized (delivering) {
      String text = take();
      if (!text.isEmpty()) {
        screen.accept(text);
      }
    }
  }

  private synchronized String take() {
    String text = lines.toString(UTF_8);
    lines.reset();
    return text;
  }
}
