package dev.mote.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.Engine;
import dev.mote.io.file.AtomicFile;
import dev.mote.io.file.FileAppender;
import dev.mote.io.file.FileTask;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Stream;

/** A text file that grows by lines and is replaced only whole. Each change reaches the disk. */
public final class LineFile {
  private final Engine engine;
  private final Path file;

  /** Refuses a name that cannot be written, and changes nothing yet. */
  public LineFile(Engine engine, Path file) {
    FileStorage.requireWritable(file);
    this.engine = engine;
    this.file = file;
  }

  /** All of it, or nothing if there is no file. After a crash the last line may be unfinished. */
  public String read() {
    return new FileTask("load", file)
        .get(() -> Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "");
  }

  public void replace(Stream<String> lines) {
    new FileTask("save", file)
        .run(() -> {
          try (AtomicFile output = new AtomicFile(engine, file)) {
            for (Iterator<String> rest = lines.iterator(); rest.hasNext(); ) {
              output.text().write(rest.next() + "\n");
            }
            output.publish();
          }
        });
  }

  public void append(String line) {
    new FileTask("save", file)
        .run(() -> {
          try (FileAppender end = new FileAppender(file)) {
            end.append((line + "\n").getBytes(UTF_8));
          }
        });
  }
}
