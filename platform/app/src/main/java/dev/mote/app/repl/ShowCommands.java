package dev.mote.app.repl;

import dev.mote.api.Parameter;
import dev.mote.app.live.ScriptEnvironment;
import dev.mote.app.live.Simulation;
import dev.mote.app.repl.editing.BraillePicture;
import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The commands that only look. */
record ShowCommands(Simulation simulation, ReplConsole console) {
  /** For the command itself, the next prompt and the status line. */
  private static final int ROWS_KEPT_FREE = 3;

  void addTo(CommandTable commands) {
    commands.add("show", "", "draw the scene; fuller cells are redder", _ -> print(this::scene));
    commands.add(
        "stages",
        "",
        "list the stages, with how each runs and its time",
        _ -> print(env -> env.evaluator().stagesTable()));
    commands.add("params", "", "list the parameters", _ -> print(ShowCommands::parameters));
  }

  private void print(Function<ScriptEnvironment, String> text) {
    console.out().println(simulation.submit(text).join().stripTrailing());
  }

  private String scene(ScriptEnvironment env) {
    int rows = Math.max(4, console.rows() - ROWS_KEPT_FREE);
    return BraillePicture.draw(env.world(), console.columns(), rows, console.colour());
  }

  private static String parameters(ScriptEnvironment env) {
    List<Parameter> all = env.engine().parameters().list();
    if (all.isEmpty()) {
      return "no parameters; param('name', value) declares one";
    }
    int width = all.stream().mapToInt(parameter -> parameter.name().length()).max().orElse(0);
    return all.stream().map(parameter -> row(parameter, width)).collect(Collectors.joining("\n"));
  }

  private static String row(Parameter parameter, int width) {
    String value =
        switch (parameter.value()) {
          case Double number -> number(number);
          case String text -> "'" + text + "'";
          case Object other -> other.toString();
        };
    return parameter.name()
        + " ".repeat(width - parameter.name().length() + 2)
        + value
        + limit("min", parameter.min())
        + limit("max", parameter.max())
        + limit("step", parameter.step());
  }

  private static String limit(String name, OptionalDouble value) {
    return value.isPresent() ? "  " + name + " " + number(value.getAsDouble()) : "";
  }

  private static String number(double value) {
    boolean plain = value == 0 || (Math.abs(value) >= 1e-6 && Math.abs(value) < 1e21);
    return plain
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value).replace(".0E", "E").replace('E', 'e');
  }
}
