package dev.mote.core.stages;

import dev.mote.api.Callback;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.NotCompilable;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.parallel.Crew;
import dev.mote.kernel.Kernel;
import dev.mote.kernel.Program;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A stage's program and kernels, made when first needed and again when an assumption fails. */
final class Compilation {
  private final StageSpec spec;
  private final Rule rule;
  private final @Nullable ClassLoader loader;
  private final List<BooleanSupplier> assumptions = new ArrayList<>();
  private boolean current;
  private int fieldCount;
  private @Nullable Program program;
  private @Nullable Kernel acting;
  private @Nullable Kernel measuring;
  private boolean warned;
  private Iteration pairing = new Iteration.InRange();

  /** Whether the kernel's last run had to be done again by the interpreter. */
  boolean gaveUp;

  Compilation(StageSpec spec, Rule rule, @Nullable ClassLoader loader) {
    this.loader = loader;
    this.spec = spec;
    this.rule = rule;
  }

  /** The program to run now, or null if the callback must run instead. */
  @Nullable Program refresh(Scene scene) {
    ClassLoader outer = ContextLoader.swap(loader);
    try {
      return recordIfStale(scene);
    } finally {
      ContextLoader.swap(outer);
    }
  }

  private @Nullable Program recordIfStale(Scene scene) {
    followPairing(scene);
    Formula formula =
        switch (rule) {
          case Rule.Compiled compiled -> compiled.formula();
          case Rule.Scripted scripted ->
              // Among ranks, only a callback that could be compiled is known to be safe to
              // interpret.
              interprets(scene) && !scene.crew.isSplit() ? null : scripted.formula();
          default -> null;
        };
    if (formula == null || holds(scene)) {
      return program;
    }
    current = false;
    program = null;
    measuring = null;
    assumptions.clear();
    fieldCount = scene.particles.fieldCount();
    try {
      Program recorded = Program.record(formula, scene.world, spec.kind(), pairing, assumptions);
      if (!interprets(scene)) {
        acting = compile(scene, recorded, Purpose.ACT);
        program = recorded;
      }
    } catch (NotCompilable cause) {
      if (!(rule instanceof Rule.Scripted)) {
        throw cause;
      } else if (scene.crew.isSplit()) {
        throw Crew.refusal(
            title(spec),
            "it would run interpreted: " + cause.getMessage(),
            cause.place() == null ? spec.place() : cause.place());
      }
      warnOnce(scene, String.valueOf(cause.getMessage()), cause.place());
    }
    current = true;
    // Assumptions may read the values that the uniforms then give, so they run before the first use
    // too.
    boolean _ = holds(scene);
    return program;
  }

  private boolean interprets(Scene scene) {
    return rule instanceof Rule.Scripted && scene.settings.mode() == Engine.Mode.INTERPRET;
  }

  Iteration pairing() {
    return pairing;
  }

  private void followPairing(Scene scene) {
    if (spec.kind() != StageKind.MATCH && spec.links() == null) {
      pairing =
          spec.contact() && pairing instanceof Iteration.InRange
              ? new Iteration.InContact()
              : pairing;
      return;
    }
    int slots = Slots.count(scene.particles.fieldCount());
    List<String> numbers =
        spec.links() == null ? List.of() : scene.links.read(spec.links()).names();
    if (!(pairing instanceof Iteration.Listed old
        && old.slots() == slots
        && old.numbers().equals(numbers))) {
      pairing = new Iteration.Listed(slots, numbers);
      current = false;
    }
  }

  private boolean holds(Scene scene) {
    boolean holds = current && fieldCount == scene.particles.fieldCount();
    for (int i = 0; holds && i < assumptions.size(); i++) {
      holds = assumptions.get(i).getAsBoolean();
    }
    return holds;
  }

  /** The kernel of the program that {@link #refresh} last gave. */
  Kernel kernel(Scene scene, Purpose purpose) {
    if (purpose == Purpose.MEASURE && measuring == null) {
      measuring = compile(scene, Objects.requireNonNull(program), purpose);
    }
    return Objects.requireNonNull(purpose == Purpose.ACT ? acting : measuring);
  }

  private Kernel compile(Scene scene, Program recorded, Purpose purpose) {
    return Kernel.compile(
        recorded, purpose, spec.shift(), scene.settings.mode() != Engine.Mode.SCALAR);
  }

  /** A callback that is not compiled may read any field. */
  boolean mayReadAddedFields(Scene scene) {
    Program known = refresh(scene);
    return IntStream.range(Field.BUILT_IN.size(), scene.particles.fieldCount())
        .mapToObj(scene.particles::field)
        .filter(field -> !scene.neighbours.isAnchor(field))
        .anyMatch(field ->
            known == null
                || known.neighbourReads().contains(field)
                || kernel(scene, Purpose.MEASURE).reads(Slots.of(field)));
  }

  @Nullable Callback callback() {
    return switch (rule) {
      case Rule.Plain plain -> plain.callback();
      case Rule.Scripted scripted -> scripted.callback();
      default -> null;
    };
  }

  Stage.Runs runs(Scene scene) {
    if (refresh(scene) != null && !gaveUp) {
      return kernel(scene, Purpose.ACT).vectorised() ? Stage.Runs.VECTOR : Stage.Runs.SCALAR;
    }
    boolean scripted =
        rule instanceof Rule.Scripted || (rule instanceof Rule.Task task && task.scripted());
    return scripted ? Stage.Runs.INTERPRETED : Stage.Runs.JAVA;
  }

  void warnOnce(Scene scene, String cause, @Nullable String place) {
    String warning = title(spec) + " runs interpreted, which is much slower, because " + cause;
    if (spec.kind() == StageKind.TOTAL) {
      scene.warnOnce(place, warning);
    } else if (!warned) {
      warned = true;
      scene.warn(place == null ? spec.place() : place, warning);
    }
  }

  /** What messages call a stage. */
  static String title(StageSpec spec) {
    return spec.kind() == StageKind.TOTAL ? "total" : "stage '" + spec.name() + "'";
  }
}
