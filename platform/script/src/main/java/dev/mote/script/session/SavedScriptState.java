package dev.mote.script.session;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.mote.api.Checkpoint;
import dev.mote.script.interop.Interrupter;
import dev.mote.script.interop.JsValues;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/**
 * The global {@code state} in checkpoints. It does not use the {@link ScriptInvoker}, since the
 * checkpoint that follows Ctrl-C must not itself be interrupted.
 */
public final class SavedScriptState implements Checkpoint.Cargo {
  /** With a number, the entry for one ArrayBuffer: its length in bytes, and then the bytes. */
  private static final String BUFFERS = "state.buffers.";

  private static final int CHUNK_BYTES = 1 << 16;

  private final ScriptSession session;
  private final Set<String> warned = new HashSet<>();
  private @Nullable Value code;

  public SavedScriptState(ScriptSession session) {
    this.session = session;
  }

  private Value code() {
    if (code == null) {
      ProxyExecutable isLive = values -> values[0].isProxyObject();
      code = session.prelude.load("saved-state.js", isLive);
    }
    return code;
  }

  @Override
  public String pack() {
    return pack(new Checkpoint());
  }

  @Override
  public String pack(Checkpoint checkpoint) {
    try {
      Value packed = code().invokeMember("pack", session.prelude.call("state"));
      List<String> foreign = JsValues.elements(packed.getMember("foreign"), Value::asString);
      if (!foreign.isEmpty() && warned.add(foreign.getFirst())) {
        String warning = foreign.getFirst() + " is not plain JSON, so checkpoints leave it out";
        session.engine.settings().warnings().accept(warning);
      }
      Value buffers = packed.getMember("buffers");
      for (long i = 0; i < buffers.getArraySize(); i++) {
        checkpoint.putWholes(BUFFERS + i, words(buffers.getArrayElement(i)));
      }
      return packed.getMember("text").asString();
    } catch (PolyglotException thrown) {
      throw session.errors.translate(thrown);
    }
  }

  private static long[] words(Value buffer) {
    long size = buffer.getBufferSize();
    long[] words = new long[1 + (int) Math.ceilDiv(size, Long.BYTES)];
    words[0] = size;
    for (long from = 0; from < size; from += CHUNK_BYTES) {
      int length = (int) Math.min(CHUNK_BYTES, size - from);
      int count = Math.ceilDiv(length, Long.BYTES);
      ByteBuffer chunk = ByteBuffer.allocate(count * Long.BYTES).order(LITTLE_ENDIAN);
      buffer.readBuffer(from, chunk.array(), 0, length);
      chunk.asLongBuffer().get(words, 1 + (int) (from / Long.BYTES), count);
    }
    return words;
  }

  private Value buffer(Checkpoint checkpoint, String entry) {
    long[] words = checkpoint.wholes(entry);
    int count = words.length - 1;
    if (count < 0 || words[0] < 0 || Math.ceilDiv(words[0], Long.BYTES) != count) {
      throw Checkpoint.damaged(entry, "is not a buffer");
    }
    // JavaScript would copy from a Java buffer one byte at a time.
    Value buffer = code().invokeMember("allocate", words[0]);
    int whole = (int) (words[0] / Long.BYTES);
    for (int i = 0; i < whole; i++) {
      buffer.writeBufferLong(LITTLE_ENDIAN, (long) i * Long.BYTES, words[i + 1]);
    }
    for (long at = (long) whole * Long.BYTES; at < words[0]; at++) {
      buffer.writeBufferByte(at, (byte) (words[count] >>> (at % Long.BYTES * Byte.SIZE)));
    }
    return buffer;
  }

  @Override
  public Runnable unpack(String text) {
    return unpack(text, new Checkpoint());
  }

  @Override
  public Runnable unpack(String text, Checkpoint checkpoint) {
    List<Object> arguments = new ArrayList<>(List.of(text));
    for (int i = 0; checkpoint.has(BUFFERS + i); i++) {
      arguments.add(buffer(checkpoint, BUFFERS + i));
    }
    try {
      Value merge = code().invokeMember("unpack", arguments.toArray());
      return () -> {
        session.prelude.call("setState", merge.execute(session.prelude.call("state")));
        session.state.forgetSnapshot();
      };
    } catch (PolyglotException thrown) {
      throw thrown.isInterrupted()
          ? Interrupter.interruption()
          : Checkpoint.damaged("cargo.state", "is not a state");
    }
  }
}
