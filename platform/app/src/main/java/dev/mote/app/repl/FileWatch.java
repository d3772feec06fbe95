package dev.mote.app.repl;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.mote.api.MoteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Tells when a file has been saved. It polls and uses no watch service, which also works through
 * links, on network drives, and with editors that put a new file in the old one's place.
 */
final class FileWatch implements AutoCloseable {
  private static final long LOOK_MILLIS = 100;

  private record Stamp(FileTime modified, long size) {}

  private final Path file;
  private final Runnable saved;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("mote-watch").factory());
  private Optional<Stamp> seen;
  private Optional<Stamp> reported;

  FileWatch(Path file, Runnable saved) {
    if (!Files.isRegularFile(file)) {
      throw new MoteException("cannot watch " + file + ": there is no such file");
    }
    this.file = file;
    this.saved = saved;
    seen = stamp();
    reported = seen;
    var _ = timer.scheduleWithFixedDelay(this::look, LOOK_MILLIS, LOOK_MILLIS, MILLISECONDS);
  }

  /** A change counts once it has held for two polls, so that no half-written file is read. */
  private void look() {
    Optional<Stamp> now = stamp();
    if (now.isPresent() && now.equals(seen) && !now.equals(reported)) {
      reported = now;
      saved.run();
    }
    seen = now;
  }

  private Optional<Stamp> stamp() {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return Optional.of(new Stamp(attributes.lastModifiedTime(), attributes.size()));
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    timer.shutdown();
  }
}
