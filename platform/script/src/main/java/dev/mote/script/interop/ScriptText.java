package dev.mote.script.interop;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.MoteException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads script files, in UTF-8 or UTF-16. */
final class ScriptText {
  private ScriptText() {}

  static String read(Path file) {
    byte[] bytes;
    try {
      bytes = Files.readAllBytes(file);
    } catch (IOException e) {
      throw new MoteException("cannot read " + file + ": " + cause(file, e), null, e);
    }
    CharBuffer text = CharBuffer.allocate(bytes.length);
    boolean malformed =
        charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError();
    text.flip();
    if (malformed) {
      long line = 1 + text.chars().filter(c -> c == '\n').count();
      throw new MoteException("this is not UTF-8 text; save it as UTF-8", file + ":" + line, null);
    }
    return text.toString();
  }

  private static String cause(Path file, IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "there is no such file";
      case AccessDeniedException _ -> "permission denied";
      case FileSystemException other when other.getReason() != null -> other.getReason();
      default ->
          Files.isDirectory(file) ? "it is a directory" : String.valueOf(failure.getMessage());
    };
  }

  /** UTF-16 shows by its byte-order mark, or by the zero byte in a first ASCII character. */
  private static Charset charset(byte[] bytes) {
    if (bytes.length < 2) {
      return UTF_8;
    }
    int first = Byte.toUnsignedInt(bytes[0]);
    int second = Byte.toUnsignedInt(bytes[1]);
    if (first == 0 || (first == 0xFE && second == 0xFF)) {
      return UTF_16BE;
    }
    return second == 0 || (first == 0xFF && second == 0xFE) ? UTF_16LE : UTF_8;
  }
}
