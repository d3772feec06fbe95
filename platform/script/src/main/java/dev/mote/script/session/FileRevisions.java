package dev.mote.script.session;

import dev.mote.api.MoteException;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.script.interop.ScriptLoader;
import dev.mote.script.objects.ParticleObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Remembers what each loaded file did to the present world, to apply its next version there. */
public final class FileRevisions {
  /** Finding a call's line is slow, so later calls count as coming from the last line found. */
  private static final int MOST_LOCATED = 1000;

  /** One evaluation of a file. */
  private static final class Pass {
    final Path file;
    final Set<String> stages = new HashSet<>();

    /** What {@code add} gave, by the text before it on its line, such as "const leader =". */
    final Map<String, List<Object>> added = new HashMap<>();

    final List<ParticleObject> newcomers = new ArrayList<>();
    @Nullable WorldOptions options;
    int calls;
    String lead = "";

    Pass(Path file) {
      this.file = file;
    }
  }

  private final ScriptSession session;
  private final Map<Path, Pass> passes = new HashMap<>();
  private StageOrigins origins = new StageOrigins();
  private @Nullable Pass current;

  /** The pass that the current one revises; null in a plain load. */
  private @Nullable Pass revised;

  /** Whether a behaviour is being applied, so that stages are its own and not a file's. */
  private boolean inBehaviour;

  FileRevisions(ScriptSession session) {
    this.session = session;
  }

  /** Whether a file is being applied again, so that one-off changes are to be left out. */
  public boolean skipping() {
    return revised != null;
  }

  public void load(Path file) {
    Pass pass = new Pass(ScriptLoader.realPath(file));
    current = pass;
    try {
      session.scripts().evaluate(file);
    } finally {
      current = null;
      if (pass.options != null || pass.calls > 0) {
        passes.put(pass.file, pass);
      }
    }
  }

  public void reapply(Path file) {
    World world = session.world();
    WorldOptions options = world.options();
    Runnable restoreStages = origins.save(world);
    Pass pass = new Pass(ScriptLoader.realPath(file));
    current = pass;
    revised = passes.getOrDefault(pass.file, new Pass(pass.file));
    try {
      session.scripts().evaluate(file);
    } catch (RuntimeException | StackOverflowError failure) {
      pass.newcomers.forEach(handle -> handle.particle().remove());
      restoreStages.run();
      if (!options.equals(world.options())) {
        world.configure(_ -> options);
      }
      throw failure;
    } finally {
      current = null;
      revised = null;
    }
    origins.of(world, pass.file).stream()
        .filter(name -> !pass.stages.contains(name))
        .forEach(name -> world.stage(name).remove());
    passes.put(pass.file, pass);
  }

  /** Starts a world, or gives the running one the options that its file has changed. */
  public void world(WorldOptions wanted) {
    session.requireWorldAllowed();
    if (inBehaviour) {
      throw new MoteException("a behaviour cannot start a world");
    }
    if (revised == null) {
      session.engine().newWorld(wanted);
      session.state().empty();
      session.variables().forget();
      passes.clear();
      origins = new StageOrigins();
      if (current != null) {
        current.added.clear();
      }
    } else {
      WorldOptions live = session.world().options();
      Change change = new Change(revised.options == null ? live : revised.options, wanted, live);
      if (!change.merged().equals(live)) {
        session.world().configure(_ -> change.merged());
      }
    }
    if (current != null) {
      current.options = wanted;
    }
  }

  private record Change(WorldOptions before, WorldOptions wanted, WorldOptions live) {
    WorldOptions merged() {
      return new WorldOptions(
          pick(WorldOptions::box),
          pick(WorldOptions::bounce),
          pick(WorldOptions::cell),
          pick(WorldOptions::dt),
          pick(WorldOptions::integrator),
          live.seed(),
          pick(WorldOptions::steps));
    }

    private <T> T pick(Function<WorldOptions, T> option) {
      return option.apply(option.apply(wanted).equals(option.apply(before)) ? live : wanted);
    }
  }

  /** Defines a stage; {@code order} adds the script's own before or after to the spec. */
  public void define(StageSpec spec, UnaryOperator<StageSpec> order, Rule rule) {
    World world = session.world();
    Pass pass = definer(world);
    StageSpec placed = order.apply(spec);
    if (pass != null && skipping() && placed.before() == null && placed.after() == null) {
      placed = origins.inFileOrder(world, pass.file, pass.stages, spec);
    }
    world.define(placed, rule);
    note(pass, spec.name(), null);
  }

  /** Applies a behaviour. Its stages come and go with the line that uses it. */
  public @Nullable Object use(String behaviour, Map<String, ?> options) {
    World world = session.world();
    Pass pass = definer(world);
    if (pass != null && skipping()) {
      origins.dropOvertaken(world, pass.file, pass.stages, behaviour);
    }
    Set<Long> before = world.stages().stream().map(Stage::serial).collect(Collectors.toSet());
    Object offered = world.use(behaviour, options);
    world.stages().stream()
        .filter(stage -> !before.contains(stage.serial()))
        .forEach(stage -> note(pass, stage.name(), behaviour));
    return offered;
  }

  /** Runs a JavaScript behaviour's apply function. */
  <T> T inBehaviour(Supplier<T> apply) {
    boolean outer = inBehaviour;
    inBehaviour = true;
    try {
      return apply.get();
    } finally {
      inBehaviour = outer;
    }
  }

  /** The evaluation to which a stage defined now belongs, if any. */
  private @Nullable Pass definer(World world) {
    return world.stepping() || inBehaviour ? null : current;
  }

  private void note(@Nullable Pass pass, String stage, @Nullable String behaviour) {
    session.variables().defined(stage);
    if (pass != null) {
      origins.note(stage, pass.file, behaviour);
      pass.stages.add(stage);
    } else if (!inBehaviour) {
      origins.note(stage, null, behaviour);
    }
  }

  /**
   * The result of a call that adds particles. In a file applied again it is what the same call gave
   * before, or else the stand-in; but a single particle given a new name is added.
   */
  public Object add(boolean single, Supplier<Object> add, Supplier<Object> standIn) {
    Pass pass = current;
    if (pass == null || session.engine().world().filter(World::stepping).isPresent()) {
      return add.get();
    }
    if (pass.calls++ < MOST_LOCATED) {
      pass.lead = session.scripts().lineHere().split("\\b(add|lattice|load)\\s*\\(", -1)[0].strip();
    }
    String key = single + pass.lead.replaceAll("\\b(const|let|var)\\b|\\s", "");
    List<Object> results = pass.added.computeIfAbsent(key, _ -> new ArrayList<>());
    List<Object> earlier = revised == null ? List.of() : revised.added.getOrDefault(key, List.of());
    Object result;
    if (results.size() < earlier.size()) {
      result = earlier.get(results.size());
    } else if (revised == null
        || (single && earlier.isEmpty() && results.isEmpty() && key.endsWith("="))) {
      result = add.get();
      if (revised != null && result instanceof ParticleObject handle) {
        pass.newcomers.add(handle);
      }
    } else {
      result = standIn.get();
    }
    results.add(result);
    return result;
  }
}
