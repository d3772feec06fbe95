package dev.mote.app.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.Checkpoint;
import dev.mote.io.Resumable;
import dev.mote.io.SeriesLog;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What each checkpoint knows of a run's growing files: a line of name and mark for each. */
final class FileMarks implements Checkpoint.Cargo {
  private final Consumer<Checkpoint> addPosition;
  private final List<String> loaded = new ArrayList<>();
  private List<Resumable> files = List.of();

  /** Takes what adds the script's position to a checkpoint. */
  FileMarks(Consumer<Checkpoint> addPosition) {
    this.addPosition = addPosition;
  }

  void follow(List<Resumable> growing) {
    files = growing;
  }

  void forgetLoaded() {
    loaded.clear();
  }

  /**
   * Hands out the loaded mark of a file, once. Files in different folders may share a name: a log
   * is then told from frames by its mark, and the rest go by their order.
   */
  @Nullable String take(Resumable file) {
    String key = key(file);
    for (int i = 0; i < loaded.size(); i++) {
      if (loaded.get(i).startsWith(key)) {
        String mark = loaded.get(i).substring(key.length());
        if (SeriesLog.isMark(mark) == (file instanceof SeriesLog)) {
          loaded.remove(i);
          return mark;
        }
      }
    }
    return null;
  }

  /** Without the folder, so that a run's files can be moved. */
  private static String key(Resumable file) {
    return URLEncoder.encode(String.valueOf(file.file().getFileName()), UTF_8) + " ";
  }

  @Override
  public String pack(Checkpoint checkpoint) {
    addPosition.accept(checkpoint);
    return pack();
  }

  @Override
  public String pack() {
    StringBuilder text = new StringBuilder();
    files.forEach(file -> text.append(key(file)).append(file.mark()).append('\n'));
    return text.toString();
  }

  @Override
  public Runnable unpack(String text) {
    return () -> {
      loaded.clear();
      text.lines().forEach(loaded::add);
    };
  }
}
