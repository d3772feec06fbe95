package dev.mote.script.host;

import dev.mote.api.Stage;
import dev.mote.script.interop.JsValues;
import dev.mote.script.objects.StageObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Value;

/** Lays out stages as a table, one to a row. */
final class StageTable {
  private static final List<String> HEAD = List.of("name", "kind", "enabled", "runs", "seconds");

  private StageTable() {}

  /** The elements of an array that holds only stages; none for any other value. */
  static List<StageObject> stagesIn(Value value) {
    List<StageObject> stages = new ArrayList<>();
    for (long i = 0; value.hasArrayElements() && i < value.getArraySize(); i++) {
      if (!(JsValues.proxy(value.getArrayElement(i)) instanceof StageObject stage)) {
        return List.of();
      }
      stages.add(stage);
    }
    return stages;
  }

  static String of(List<Stage> stages) {
    if (stages.isEmpty()) {
      return "no stages";
    }
    List<List<String>> rows = new ArrayList<>(List.of(HEAD));
    stages.forEach(stage -> rows.add(cells(stage)));
    String format =
        IntStream.range(0, HEAD.size())
            .map(i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElseThrow())
            .mapToObj(width -> "%-" + width + "s")
            .collect(Collectors.joining("  "));
    return rows.stream()
        .map(row -> format.formatted(row.toArray()).stripTrailing())
        .collect(Collectors.joining("\n"));
  }

  private static List<String> cells(Stage stage) {
    return List.of(
        stage.name(),
        stage.kind().word(),
        String.valueOf(stage.enabled()),
        stage.runs().word(),
        String.format(Locale.ROOT, "%.3f", stage.seconds()));
  }
}
