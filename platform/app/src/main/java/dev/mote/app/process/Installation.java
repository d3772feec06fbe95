package dev.mote.app.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;

/** Mote's own jars, and the texts that the build puts in them. */
public final class Installation {
  private Installation() {}

  public static String version() {
    return text("/dev/mote/app/version.txt").strip();
  }

  public static String text(String resource) {
    try (InputStream bytes = Installation.class.getResourceAsStream(resource)) {
      return new String(Objects.requireNonNull(bytes, resource).readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static Path jarOf(Class<?> member) {
    return Path.of(
        URI.create(member.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
