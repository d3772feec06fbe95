package dev.mote.app.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.MoteException;
import dev.mote.io.FileStorage;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The file beside a sweep's CSV that tells its {@link SweepInputs}, an entry a line. Its lock keeps
 * a second sweep out, so it changes in place, through the one descriptor that holds the lock.
 */
final class SweepInputsFile implements AutoCloseable {
  private final Path path;
  private final RandomAccessFile file;
  private Map<String, String> entries = new TreeMap<>();

  SweepInputsFile(Path csv) {
    path = csv.resolveSibling(csv.getFileName() + ".sweep");
    FileStorage.requireWritable(path);
    try {
      file = new RandomAccessFile(path.toFile(), "rwd");
      if (!lock()) {
        file.close();
        throw new MoteException(
            "another sweep is writing '" + csv + "'; give each shard a file of its own");
      }
      byte[] bytes = new byte[Math.toIntExact(file.length())];
      file.readFully(bytes);
      String text = new String(bytes, UTF_8);
      for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
        String[] parts = line.split("\t", 2);
        entries.put(parts[0], parts[parts.length - 1]);
      }
    } catch (IOException failure) {
      throw refusal(failure);
    }
  }

  private boolean lock() {
    try {
      return file.getChannel().tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    } catch (IOException _) {
      return true; // Some clusters' file systems have no locks.
    }
  }

  Set<String> names() {
    return entries.keySet();
  }

  /** The names of the entries that are not as noted. */
  List<String> differences(Map<String, String> present) {
    Map<String, String> given = asStored(present);
    return Stream.concat(given.keySet().stream(), entries.keySet().stream())
        .distinct()
        .filter(name -> !Objects.equals(given.get(name), entries.get(name)))
        .toList();
  }

  void write(Map<String, String> present) {
    Map<String, String> given = asStored(present);
    if (given.equals(entries)) {
      return;
    }
    StringBuilder text = new StringBuilder();
    given.forEach((name, value) -> text.append(name).append('\t').append(value).append('\n'));
    try {
      file.setLength(0);
      file.write(text.toString().getBytes(UTF_8));
    } catch (IOException failure) {
      throw refusal(failure);
    }
    entries = given;
  }

  private static Map<String, String> asStored(Map<String, String> present) {
    Map<String, String> noted = new TreeMap<>();
    present.forEach((name, value) -> noted.put(oneLine(name), oneLine(value)));
    return noted;
  }

  private static String oneLine(String text) {
    return text.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r");
  }

  private MoteException refusal(IOException failure) {
    return new MoteException("cannot save '" + path + "': " + failure.getMessage(), null, failure);
  }

  @Override
  public void close() {
    try (file) {
      if (file.length() == 0) {
        Files.deleteIfExists(path);
      }
    } catch (IOException failure) {
      throw refusal(failure);
    }
  }
}
