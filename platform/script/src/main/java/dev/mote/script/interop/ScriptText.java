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
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads script files, in UTF-8 or UTF-16. */
final class ScriptText {
  private ScriptText() {}

  static String read(Path file) {
    byte[] bytes;
    ByteOrderMark mark;
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(Files.newInputStream(file))
            .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      mark = in.getBOM();
      bytes = in.readAllBytes();
    } catch (IOException e) {
      throw new MoteException("cannot read " + file + ": " + cause(file, e), null, e);
    }
    Charset charset = mark == null ? unmarked(bytes) : Charset.forName(mark.getCharsetName());
    CharBuffer text = CharBuffer.allocate(bytes.length);
    boolean malformed = charset.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError();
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

  /** A script starts in ASCII, so UTF-16 has a zero among the first two bytes. */
  private static Charset unmarked(byte[] bytes) {
    return bytes.length < 2 ? UTF_8 : bytes[0] == 0 ? UTF_16BE : bytes[1] == 0 ? UTF_16LE : UTF_8;
  }
}
