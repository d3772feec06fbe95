package dev.mote.app.sweep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The finished rows of a sweep, and the columns that they need. A row is its cells by heading. */
final class SweepTable {
  static final List<String> TOTALS =
      List.of(
          "step time count kinetic potential energy virial temperature pressure"
              .concat(" momentum_x momentum_y momentum_z checks")
              .split(" ", -1));

  private static final String DEPTH = "momentum_z";
  private static final List<String> LAST = List.of("hash", "error");
  private static final Pattern MARKS = Pattern.compile("( \\(recorded\\))+$");

  private final SweepPlan plan;
  private final Set<String> taken = new HashSet<>(List.of("seed", "hash", "error"));
  private final List<String> keys = new ArrayList<>();
  private final Map<String, String> totals = new LinkedHashMap<>();
  private final SortedMap<Integer, Map<String, String>> rows = new TreeMap<>();

  /** Sorted, since the order of appearance would depend on which run ends first. */
  private final Set<String> filled = new TreeSet<>();

  SweepTable(SweepPlan plan) {
    this.plan = plan;
    plan.parameters().forEach(parameter -> keys.add(claim(parameter.name(), " (parameter)")));
    keys.add("seed");
    TOTALS.forEach(name -> totals.put(name, claim(name, " (measured)")));
  }

  private String claim(String name, String mark) {
    return taken.add(name) ? Csv.cell(name) : claim(name + mark, mark);
  }

  /** Depends on no other record, and differs from that of each. */
  private String recordHeading(String name) {
    boolean clashes = taken.contains(name) || taken.contains(MARKS.matcher(name).replaceAll(""));
    return Csv.cell(clashes ? name + " (recorded)" : name);
  }

  Map<String, String> rowOf(SweepResult result) {
    Map<String, String> row = new HashMap<>();
    List<String> key = key(result.run());
    for (int at = 0; at < key.size(); at++) {
      row.put(keys.get(at), key.get(at));
    }
    row.put("seed", result.seed());
    result.totals().forEach((name, value) -> row.put(totals.getOrDefault(name, name), value));
    result.records().forEach((name, value) -> row.put(recordHeading(name), value));
    row.put("hash", result.hash());
    row.put("error", Csv.cell(result.error()));
    row.values().removeIf(String::isEmpty);
    return row;
  }

  /** The first cells of a run's row, which tell it from all others. */
  List<String> key(int run) {
    SweepPoint point = plan.point(run);
    List<String> cells = new ArrayList<>(point.values().values().stream().map(Csv::cell).toList());
    point.seed().ifPresent(seed -> cells.add("" + seed));
    return cells;
  }

  /** Whether these could head the rows of this sweep. */
  boolean isHeader(List<String> cells) {
    int width = cells.size();
    return width > keys.size() + LAST.size()
        && cells.subList(0, keys.size()).equals(keys)
        && cells.get(keys.size()).equals(totals.get("step"))
        && cells.subList(width - LAST.size(), width).equals(LAST);
  }

  void put(int run, Map<String, String> row) {
    rows.put(run, Map.copyOf(row));
    filled.addAll(row.keySet());
  }

  /** By run, in order. */
  SortedMap<Integer, Map<String, String>> rows() {
    return rows;
  }

  static boolean failed(Map<String, String> row) {
    return row.containsKey("error");
  }

  List<String> headings() {
    LinkedHashSet<String> headings = new LinkedHashSet<>(keys);
    totals.forEach((name, heading) -> {
      if (!name.equals(DEPTH) || filled.contains(heading)) {
        headings.add(heading);
      }
    });
    headings.addAll(filled);
    LAST.forEach(headings::addLast);
    return List.copyOf(headings);
  }

  static String line(List<String> headings, Map<String, String> row) {
    return headings.stream()
        .map(heading -> row.getOrDefault(heading, ""))
        .collect(Collectors.joining(","));
  }

  /** The header, then the rows in their fixed order. */
  Stream<String> lines() {
    List<String> headings = headings();
    return Stream.concat(
        Stream.of(String.join(",", headings)),
        rows.values().stream().map(row -> line(headings, row)));
  }
}
