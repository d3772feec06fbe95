package dev.mote.app.repl.editing;

import dev.mote.app.process.Installation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The manual's script reference, as text for a terminal. Each third-level heading is an entry. */
public final class ReferenceHelp {
  private final Map<String, List<String>> sections = new LinkedHashMap<>();
  private final Map<String, String> entries = new LinkedHashMap<>();

  private ReferenceHelp(String markdown) {
    String section = "";
    for (String part : markdown.split("(?m)^(?=###? )", -1)) {
      String heading = part.lines().findFirst().orElse("");
      if (heading.startsWith("## ")) {
        section = heading.substring(3).strip();
      } else if (heading.startsWith("### ")) {
        String name = heading.substring(4).strip();
        sections.computeIfAbsent(section, _ -> new ArrayList<>()).add(name);
        entries.put(name, part.substring(heading.length()));
      }
    }
  }

  /** Reads the copy of docs/reference.md that the build puts in the jar. */
  public static ReferenceHelp load() {
    return new ReferenceHelp(Installation.text("/dev/mote/app/repl/editing/reference.md"));
  }

  /** The names, by section. */
  public String overview() {
    int width = sections.keySet().stream().mapToInt(String::length).max().orElse(0) + 2;
    List<String> rows = new ArrayList<>();
    sections.forEach(
        (title, names) -> rows.add(HelpFormatter.hanging(title, width, String.join(", ", names))));
    return String.join("\n", rows);
  }

  /** The signature, the description and the example. */
  public Optional<String> entry(String name) {
    return Optional.ofNullable(entries.get(name)).map(HelpFormatter::of);
  }

  public List<String> names() {
    return List.copyOf(entries.keySet());
  }
}
