package dev.mote.app.repl;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.mote.api.Field;
import dev.mote.api.Integrator;
import dev.mote.api.Parameter;
import dev.mote.api.Stage;
import dev.mote.api.World;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Command;
import dev.mote.api.plugin.Extension;
import dev.mote.api.plugin.Option;
import dev.mote.app.live.ScriptEnvironment;
import dev.mote.app.live.Simulation;
import dev.mote.app.plugins.Plugins;
import dev.mote.app.repl.editing.CompletionNames;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Asks the simulation for names. While a long step holds it up, it reuses the last answer. */
final class LiveCompletionNames implements CompletionNames {
  private static final long TIMEOUT_MILLIS = 400;

  private final Simulation simulation;
  private final CommandTable commands;
  private final Map<String, List<String>> answers = new ConcurrentHashMap<>();
  private volatile Map<String, List<String>> optionKeys = Map.of();
  private CompletableFuture<?> asked = CompletableFuture.completedFuture(true);

  LiveCompletionNames(Simulation simulation, CommandTable commands) {
    this.simulation = simulation;
    this.commands = commands;
  }

  @Override
  public List<String> members(String path) {
    return ask("members of " + path, env -> env.evaluator().members(path));
  }

  @Override
  public Map<String, List<String>> optionKeys() {
    var _ = members("");
    return optionKeys;
  }

  @Override
  public List<String> fields() {
    return askWorld("fields", world -> world.fields().stream().map(Field::name).toList());
  }

  @Override
  public List<String> parameters() {
    return ask(
        "parameters",
        env -> env.engine().parameters().list().stream().map(Parameter::name).toList());
  }

  @Override
  public List<String> stages() {
    return askWorld("stages", world -> world.stages().stream().map(Stage::name).toList());
  }

  @Override
  public List<String> commands() {
    return Stream.concat(commands.builtInNames().stream(), names(Command.class).stream())
        .distinct()
        .toList();
  }

  @Override
  public List<String> behaviours() {
    return names(Behaviour.class);
  }

  @Override
  public List<String> behaviourOptions(String behaviour) {
    return ask(
        "options of " + behaviour,
        env ->
            env.engine().extensions().list(Behaviour.class).stream()
                .filter(each -> each.name().equals(behaviour))
                .flatMap(each -> each.options().stream().map(Option::name))
                .toList());
  }

  @Override
  public List<String> integrators() {
    return names(Integrator.class);
  }

  @Override
  public List<String> plugins() {
    return ask("plugins", env -> env.plugins().list().stream().map(Plugins.Info::id).toList());
  }

  private List<String> names(Class<? extends Extension> kind) {
    return ask(
        kind.getName(),
        env -> env.engine().extensions().list(kind).stream().map(Extension::name).toList());
  }

  private List<String> askWorld(String question, Function<World, List<String>> answer) {
    return ask(question, env -> env.engine().world().map(answer).orElse(List.of()));
  }

  private List<String> ask(String question, Function<ScriptEnvironment, List<String>> answer) {
    // With a question still unanswered, waiting again would only add to the delay.
    if (asked.isDone()) {
      asked =
          simulation.apply(env -> {
            optionKeys = env.host().globals();
            answers.put(question, answer.apply(env));
          });
      asked.handle((_, _) -> true).completeOnTimeout(false, TIMEOUT_MILLIS, MILLISECONDS).join();
    }
    return answers.getOrDefault(question, List.of());
  }
}
