package dev.mote.io.text;

import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.api.plugin.Format;
import dev.mote.api.plugin.Source;
import java.io.EOFException;
import java.io.IOException;
import java.util.Optional;

/**
 * Gives the whole frames of a file that is cut off in its last one, with a warning. A frame counts
 * as cut off if reading it throws {@link EOFException}, or fails on a last line with no newline.
 */
public final class WholeFrameReader implements Format.Reader {
  private final Source source;
  private final TextLines lines;
  private final Format.Reader frames;
  private long whole;

  public WholeFrameReader(Source source, TextLines lines, Format.Reader frames) {
    this.source = source;
    this.lines = lines;
    this.frames = frames;
  }

  @Override
  public Optional<Frame> next() throws IOException {
    try {
      Optional<Frame> frame = frames.next();
      whole++;
      return frame;
    } catch (EOFException cut) {
      if (whole == 0) {
        throw lines.error("the file is cut off in its first frame" + reason(cut));
      }
    } catch (MoteException refusal) {
      if (whole == 0 || lines.endedWithNewline() || refusal.place() == null) {
        throw refusal;
      }
    }
    source.warn(
        "it is cut off at line " + lines.number() + "; its whole frames are 0 to " + (whole - 1));
    return Optional.empty();
  }

  private static String reason(EOFException cut) {
    return cut.getMessage() == null ? "" : ": " + cut.getMessage();
  }
}
