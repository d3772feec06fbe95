package dev.mote.app.repl.editing;

import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Option;
import java.util.ArrayList;
import java.util.List;

/** Help on behaviours, made from what they declare. */
public final class BehaviourHelp {
  private static final String LABEL = "Behaviours for use()";

  private BehaviourHelp() {}

  /** The row for the overview; empty if there are none. */
  public static String overview(List<String> names) {
    return names.isEmpty()
        ? ""
        : HelpFormatter.hanging(LABEL, LABEL.length() + 2, String.join(", ", names));
  }

  /** The call, what it does, and a row for each option. */
  public static String entry(Behaviour behaviour, String plugin) {
    List<Option<?>> options = behaviour.options();
    List<String> names = options.stream().map(Option::name).toList();
    String keys = names.isEmpty() ? "" : ", { " + String.join(", ", names) + " }";
    List<String> lines =
        new ArrayList<>(List.of("use('" + behaviour.name() + "'" + keys + ")", ""));
    if (!behaviour.help().isBlank()) {
      lines.add(HelpFormatter.hanging("", 0, behaviour.help()));
    }
    lines.add("From the plugin '" + plugin + "'.");
    lines.add("");
    int margin = names.stream().mapToInt(String::length).max().orElse(0) + 4;
    options.forEach(
        option -> lines.add(HelpFormatter.hanging("  " + option.name(), margin, describe(option))));
    return String.join("\n", lines).stripTrailing();
  }

  private static String describe(Option<?> option) {
    String need =
        option
            .defaultText()
            .map(text -> "default: " + text)
            .orElse(option.required() ? "required" : "optional");
    return option.help() + " (" + option.type() + "; " + need + ")";
  }
}
