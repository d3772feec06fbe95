package dev.mote.io.picture;

import dev.mote.api.plugin.Destination;
import dev.mote.api.plugin.Format;
import java.io.IOException;
import java.util.Locale;

/** The formats that hold a picture. An encoder's library is loaded only when it first writes. */
public final class PictureFormat implements Format.Writing {
  /** The kinds of file, named by their extensions. */
  public enum Kind {
    PNG,
    GIF,
    MP4
  }

  /** It divides 100, as a GIF counts in hundredths of a second. */
  static final int FRAMES_A_SECOND = 25;

  private final Kind kind;

  public PictureFormat(Kind kind) {
    this.kind = kind;
  }

  @Override
  public String name() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean isText() {
    return false;
  }

  @Override
  public boolean holdsManyFrames() {
    return kind != Kind.PNG;
  }

  /** A GIF's trailer is this one byte. */
  @Override
  public String ending() {
    return kind == Kind.GIF ? ";" : "";
  }

  @Override
  public Writer writer(Destination destination) throws IOException {
    return switch (kind) {
      case PNG -> new PngWriter(destination.bytes());
      case GIF -> new GifWriter(destination.bytes());
      case MP4 -> new Mp4Writer(destination.channel());
    };
  }
}
