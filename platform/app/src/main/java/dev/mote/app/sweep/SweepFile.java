package dev.mote.app.sweep;

import dev.mote.api.Engine;
import dev.mote.api.Interruption;
import dev.mote.api.MoteException;
import dev.mote.core.Mote;
import dev.mote.io.LineFile;
import dev.mote.io.file.Temporaries;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/** The file of {@code --out}. Rows join it as they finish, and are put in order at the end. */
final class SweepFile implements AutoCloseable {
  private final Path path;
  private final SweepTable table;
  private final Engine engine = Mote.engine(Engine.Settings.defaults().withThreads(1));
  private final LineFile file;
  private final SweepInputsFile inputsFile;

  /** Those of the file, once this sweep has written it. */
  private List<String> headings = List.of();

  SweepFile(Path path, SweepTable table) {
    this.path = path;
    this.table = table;
    file = new LineFile(engine, path);
    inputsFile = new SweepInputsFile(path);
  }

  /**
   * Takes the file's rows into the table, or refuses them all.
   *
   * @param redo repeats a run, to check a CSV with no inputs file; empty if it was stopped
   * @return the entries of the inputs
   */
  Map<String, String> resume(
      SweepPlan plan, SweepInputs inputs, IntFunction<Optional<SweepResult>> redo) {
    read(plan);
    Temporaries.sweep(path);
    if (table.rows().isEmpty()) {
      return inputs.entries(List.of());
    }
    Map<String, String> entries = inputs.entries(inputsFile.names());
    if (inputsFile.names().isEmpty()) {
      entries.putAll(check(redo).sources());
    } else if (!inputsFile.differences(entries).isEmpty()) {
      throw refusal("it differs in " + String.join(" and ", inputsFile.differences(entries)));
    }
    return entries;
  }

  private SweepResult check(IntFunction<Optional<SweepResult>> redo) {
    int run =
        table.rows().entrySet().stream()
            .filter(row -> !SweepTable.failed(row.getValue()))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(table.rows().firstKey());
    SweepResult again = redo.apply(run).orElseThrow(() -> new Interruption("interrupted"));
    if (!table.rowOf(again).equals(table.rows().get(run))) {
      throw refusal("one of its runs now gives another row");
    }
    return again;
  }

  /** A header may come again, as where the files of shards were joined. */
  private void read(SweepPlan plan) {
    String text = file.read();
    if (text.isEmpty()) {
      return;
    }
    List<String> lines = text.lines().toList();
    List<String> header = Csv.split(lines.getFirst());
    if (!table.isHeader(header)) {
      throw refusal("it has other columns");
    }
    Map<List<String>, Integer> runs = new HashMap<>();
    plan.runs().forEach(run -> runs.put(table.key(run), run));
    int keyWidth = table.key(0).size();
    // A line with no end was cut short by a crash, and its run is done again.
    int whole = text.endsWith("\n") ? lines.size() : lines.size() - 1;
    for (int at = 1; at < whole; at++) {
      List<String> cells = Csv.split(lines.get(at));
      if (table.isHeader(cells)) {
        header = cells;
      } else if (!lines.get(at).isBlank()) {
        Integer run = cells.size() == header.size() ? runs.get(cells.subList(0, keyWidth)) : null;
        if (run == null) {
          throw refusal("line " + (at + 1) + " is not the row of any of these runs");
        }
        Map<String, String> row = row(header, cells);
        if (!table.rows().getOrDefault(run, row).equals(row)) {
          throw refusal("line " + (at + 1) + " gives a second, different row for one run");
        }
        table.put(run, row);
      }
    }
  }

  private static Map<String, String> row(List<String> header, List<String> cells) {
    Map<String, String> row = new HashMap<>();
    for (int at = 0; at < cells.size(); at++) {
      if (!cells.get(at).isEmpty()) {
        row.put(header.get(at), cells.get(at));
      }
    }
    return row;
  }

  private MoteException refusal(String cause) {
    return new MoteException(
        "'%s' is not from this sweep: %s. It is unchanged; move it, or choose another --out"
            .formatted(path, cause));
  }

  /** Saves a row that the table has just got. A new column takes a new copy of the file. */
  void add(Map<String, String> row, Map<String, String> inputs) {
    if (headings.equals(table.headings())) {
      inputsFile.write(inputs);
      file.append(SweepTable.line(headings, row));
    } else {
      rewrite(inputs);
    }
  }

  void rewrite(Map<String, String> inputs) {
    inputsFile.write(inputs);
    file.replace(table.lines());
    headings = table.headings();
  }

  @Override
  public void close() {
    try (engine) {
      inputsFile.close();
    }
  }
}
