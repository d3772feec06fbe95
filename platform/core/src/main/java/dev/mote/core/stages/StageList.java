package dev.mote.core.stages;

import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A world's stages, in order. Every change makes a new {@link Plan}; a step runs the one it began
 * with, and a failed step puts that one back.
 */
public final class StageList {
  record Entry(DefinedStage stage, boolean enabled) {}

  /** All stages, and the enabled ones split into actions and forces. */
  record Plan(List<Entry> entries, List<DefinedStage> actions, List<DefinedStage> forces) {
    static Plan of(List<Entry> entries) {
      List<DefinedStage> enabled =
          entries.stream().filter(Entry::enabled).map(Entry::stage).toList();
      return new Plan(
          List.copyOf(entries),
          enabled.stream().filter(stage -> !stage.kind().isForce()).toList(),
          enabled.stream().filter(stage -> stage.kind().isForce()).toList());
    }
  }

  private final Scene scene;
  private final Runnable requireAlive;
  private final Runnable requireChangeable;
  private @Nullable Owner owner;
  private long definitions;

  /** From the last checkpoint: what it says of stages that are yet to be defined. */
  private SavedStages awaited = new SavedStages(Map.of());

  Plan plan = new Plan(List.of(), List.of(), List.of());

  /** Takes the checks that a stage's handle makes before it reads, and before it changes. */
  public StageList(Scene scene, Runnable requireAlive, Runnable requireChangeable) {
    this.scene = scene;
    this.requireAlive = requireAlive;
    this.requireChangeable = requireChangeable;
  }

  public Stage define(StageSpec spec, Rule rule) {
    if (spec.kind() == StageKind.WHERE || spec.kind() == StageKind.TOTAL) {
      throw new MoteException(spec.kind().word() + " is not a kind of stage");
    }
    DefinedStage stage = new DefinedStage(spec, rule, owner);
    stage.serial = ++definitions;
    spec.reset().keySet().forEach(scene.particles::require);
    spec.fixedRange().ifPresent(range -> DefinedStage.checkRange(range, scene.box()));
    if (rule instanceof Rule.Compiled && spec.links() == null) {
      // Its mistakes belong to the line that defines it, not to some later step.
      stage.compilation.refresh(scene);
    }
    List<Entry> entries = new ArrayList<>(plan.entries());
    int old = indexOf(entries, spec.name());
    DefinedStage replaced = old < 0 ? null : entries.remove(old).stage();
    entries.add(
        placeOf(spec, entries, old < 0 ? entries.size() : old),
        awaited.apply(new Entry(stage, true)));
    if (replaced != null && replaced.kind() != stage.kind()) {
      scene.warn(
          spec.place(),
          "stage '"
              + spec.name()
              + "' was of kind "
              + replaced.kind().word()
              + ", and is now of kind "
              + stage.kind().word());
    } else if (replaced != null) {
      stage.owed = replaced.owed;
      stage.nanos = replaced.nanos;
    }
    plan = Plan.of(entries);
    if (owner != null) {
      owner.hasDefined = true;
    }
    return new Handle(spec.name());
  }

  void restore(SavedStages saved) {
    awaited = saved;
    plan = Plan.of(plan.entries().stream().map(saved::apply).toList());
  }

  /** Makes changes to the list: all of them, or none if one throws. */
  public void atomically(Runnable changes) {
    Plan before = plan;
    try {
      changes.run();
    } catch (RuntimeException | Error failure) {
      plan = before;
      throw failure;
    }
  }

  /** Gives what puts the list back as it is now. */
  public Runnable save() {
    Plan saved = plan;
    return () -> {
      requireChangeable.run();
      plan = saved;
    };
  }

  /** Runs code whose definitions belong to a behaviour. */
  public <T extends @Nullable Object> T defining(Owner definer, Supplier<T> code) {
    Owner outer = owner;
    owner = definer;
    try {
      return code.get();
    } finally {
      owner = outer;
    }
  }

  public boolean owns(Owner someone) {
    return plan.entries().stream().anyMatch(entry -> someone.equals(entry.stage().owner));
  }

  /**
   * Has a behaviour define its stages again. Those that it no longer defines go, switches stay as
   * they were, and a stage of a new name takes its place beside the behaviour's others.
   */
  public void swap(Owner someone, Runnable redefine) {
    List<Entry> before = plan.entries();
    redefine.run();
    List<Entry> entries = new ArrayList<>();
    int afterOwn = -1;
    for (Entry entry : plan.entries()) {
      DefinedStage stage = entry.stage();
      int old = indexOf(before, stage.name());
      if (!someone.equals(stage.owner)) {
        entries.add(entry);
        continue;
      }
      boolean placed =
          old >= 0 || afterOwn < 0 || stage.spec.before() != null || stage.spec.after() != null;
      afterOwn = placed ? entries.size() : afterOwn;
      if (old < 0 || !before.get(old).stage().equals(stage)) {
        entries.add(afterOwn++, new Entry(stage, old < 0 || before.get(old).enabled()));
      }
    }
    plan = Plan.of(entries);
  }

  private static int placeOf(StageSpec spec, List<Entry> others, int otherwise) {
    String neighbour = spec.before() != null ? spec.before() : spec.after();
    if (neighbour == null) {
      return otherwise;
    } else if (spec.before() != null && spec.after() != null) {
      throw new MoteException("give stage '" + spec.name() + "' either before or after, not both");
    } else if (neighbour.equals(spec.name())) {
      throw new MoteException("stage '" + spec.name() + "' cannot go next to itself");
    }
    return require(others, neighbour) + (spec.before() != null ? 0 : 1);
  }

  public List<Stage> all() {
    return plan.entries().stream().<Stage>map(entry -> new Handle(entry.stage().name())).toList();
  }

  public Stage named(String name) {
    require(plan.entries(), name);
    return new Handle(name);
  }

  private static int indexOf(List<Entry> entries, String name) {
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i).stage().name().equals(name)) {
        return i;
      }
    }
    return -1;
  }

  private static int require(List<Entry> entries, String name) {
    int index = indexOf(entries, name);
    if (index < 0) {
      throw Names.unknown(
          "stage", name, entries.stream().map(entry -> entry.stage().name()).toList());
    }
    return index;
  }

  private final class Handle implements Stage {
    private final String name;

    Handle(String name) {
      this.name = name;
    }

    private int index() {
      requireAlive.run();
      int index = indexOf(plan.entries(), name);
      if (index < 0) {
        throw new MoteException("stage '" + name + "' has been removed");
      }
      return index;
    }

    private DefinedStage stage() {
      return plan.entries().get(index()).stage();
    }

    private void edit(Consumer<List<Entry>> change) {
      requireChangeable.run();
      List<Entry> entries = new ArrayList<>(plan.entries());
      change.accept(entries);
      plan = Plan.of(entries);
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public StageKind kind() {
      return stage().kind();
    }

    @Override
    public long serial() {
      return stage().serial;
    }

    @Override
    public boolean enabled() {
      return plan.entries().get(index()).enabled();
    }

    @Override
    public void setEnabled(boolean enabled) {
      edit(entries -> entries.set(index(), new Entry(stage(), enabled)));
    }

    @Override
    public Runs runs() {
      Runs own = stage().compilation.runs(scene);
      DefinedStage candidates = stage().candidates;
      boolean slowed = candidates != null && candidates.compilation.runs(scene) == Runs.INTERPRETED;
      return slowed ? Runs.INTERPRETED : own;
    }

    @Override
    public double seconds() {
      return (double) stage().nanos / 1e9;
    }

    @Override
    public void remove() {
      edit(entries -> entries.remove(index()));
    }
  }
}
