package dev.mote.core.stages;

import dev.mote.api.Callback;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.core.links.LinkSet;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Particles;
import dev.mote.core.space.Lists;
import dev.mote.kernel.Kernel;
import dev.mote.kernel.Program;
import dev.mote.kernel.call.Distances;
import dev.mote.kernel.call.Draws;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.call.Workspace;
import dev.mote.kernel.recording.Recording;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a stage's callback over a range of rows, by its kernel or by calling it. The particles
 * are left as they were; what the callback did waits in {@link #outputs} and {@link #births}.
 */
final class Pass {
  /** A pair pass with fewer distance checks than this is quicker on one thread. */
  private static final long FEWEST_THREADED_CHECKS = 150_000;

  final Scene scene;
  final Outputs outputs;
  final Births births;
  final Uniforms uniforms = new Uniforms();
  private final Particles particles;
  private final Purpose purpose;
  final Workspace[] workspaces;
  private final Visitor[] visitors;
  private final Workers.Task runChunk = this::runChunk;
  private final Workers.Task runCallback = this::runCallback;

  final Inputs inputs;
  @Nullable Lists lists;
  Iteration pairing = new Iteration.InRange();
  @Nullable GivenPairs given;
  private @Nullable Kernel kernel;

  private int skipped;

  /** 1 while the last step's forces are evaluated again, which must draw the same numbers. */
  int stepsBack;

  private int from;
  private int to;

  Pass(Scene scene, Purpose purpose) {
    this.scene = scene;
    this.purpose = purpose;
    particles = scene.particles;
    inputs = new Inputs(scene);
    outputs = new Outputs(particles);
    workspaces = new Workspace[scene.workers.threads()];
    Arrays.setAll(workspaces, worker -> new Workspace());
    births = new Births(workspaces);
    visitors = new Visitor[workspaces.length];
    Arrays.setAll(visitors, worker -> new Visitor(this, purpose, workspaces[worker]));
    uniforms.interrupted = scene.interrupted;
    uniforms.rowOfId = particles::rowOf;
  }

  /** Runs a stage that visits each of these rows once. */
  void overRows(DefinedStage stage, int from, int to) {
    lists = null;
    given = null;
    run(stage, from, to);
  }

  /** Runs a spawn over the first free rows. Other ranks have the new particles before these. */
  void overNew(DefinedStage stage, int rows, int before) {
    skipped = before;
    try {
      overRows(stage, particles.count(), particles.count() + rows);
    } finally {
      skipped = 0;
    }
  }

  /**
   * Runs a pair stage over all particles, and returns false if it can have no pairs. It may reorder
   * them; {@code once} says that they will not move again.
   */
  boolean overPairs(DefinedStage stage, double range, boolean once) {
    String set = stage.spec.links();
    if (set != null) {
      LinkSet links = once ? scene.links.read(set) : scene.links.tidy(set, particles);
      return overGiven(stage, (once ? new GivenPairs(scene) : stage.given(scene)).ofLinks(links));
    }
    given = null;
    if (!stage.spec.contact()) {
      lists =
          once
              ? scene.neighbours.listsOnce(scene.options, range)
              : scene.neighbours.lists(scene.options, range);
    } else if (scene.neighbours.longestContact() > 0) {
      DefinedStage.checkRange(scene.neighbours.longestContact(), scene.box());
      lists = scene.neighbours.contacts(scene.options, once);
    } else {
      return false;
    }
    uniforms.range = range;
    uniforms.squaredLimit = Distances.squaredLimit(range);
    scene.checks = (double) lists.checks() / Math.max(1, particles.count());
    run(stage, 0, particles.count());
    return true;
  }

  /** Runs a pair stage over given pairs, and returns false if there are none. */
  boolean overGiven(DefinedStage stage, GivenPairs pairs) {
    if (pairs.count == 0) {
      return false;
    }
    given = pairs;
    lists = pairs.pairs.lists;
    uniforms.range = Double.POSITIVE_INFINITY;
    run(stage, 0, particles.count());
    return true;
  }

  private void run(DefinedStage stage, int from, int to) {
    this.from = from;
    this.to = to;
    uniforms.randomKey =
        Draws.key(scene.options.seed(), scene.clock.step() - stepsBack, stage.name());
    uniforms.firstId = particles.get(Field.ID, from) - skipped;
    Program program = stage.compilation.refresh(scene);
    pairing = stage.compilation.pairing();
    boolean frozen = scene.frozen;
    scene.frozen = true;
    ClassLoader outer = ContextLoader.swap(stage.loader);
    try {
      if (program == null || !compiled(stage, program)) {
        called(stage);
      }
    } finally {
      ContextLoader.swap(outer);
      scene.frozen = frozen;
      scene.crew.setApart(false);
    }
    scene.checkInterrupt();
  }

  private void start(List<List<Field>> additions) {
    outputs.start(inputs.arrays, from, to);
    births.start(additions);
  }

  /** Returns false if the kernel met something that only the interpreter can do. */
  private boolean compiled(DefinedStage stage, Program program) {
    if (scene.crew.isSplit() && program.looksUp()) {
      Guests guests = stage.guests(scene);
      uniforms.rowOfId = guests::rowOf;
      do {
        guests.fetch(Math.max(to, particles.count() + scene.domain.ghosts()));
        runKernel(stage, program);
      } while (guests.wereMissed());
    } else {
      runKernel(stage, program);
    }
    return succeeded(stage, program);
  }

  private void runKernel(DefinedStage stage, Program program) {
    kernel = stage.compilation.kernel(scene, purpose);
    boolean acts = purpose == Purpose.ACT && stage.kind() != StageKind.TOTAL;
    inputs.readFor(program, kernel, this);
    start(program.additions());

    program.read(uniforms);
    if (lists != null && given == null) {
      kernel = scene.neighbours.traverse(lists, scene.box(), uniforms.range, kernel);
      scene.checks = (double) scene.neighbours.traversal.checks() / Math.max(1, particles.count());
    }
    if (!acts) {
      outputs.blank(Slots.ENERGY);
      outputs.blank(Slots.VIRIAL);
    } else {
      for (int i = 0; i < program.writes().size(); i++) {
        outputs.blank(Slots.of(program.writes().get(i)));
      }

      if (program.removes()) {
        outputs.blank(Slots.REMOVED);
      }
    }
    share(runChunk);
  }

  private boolean succeeded(DefinedStage stage, Program program) {
    Workspace failed = workspaces[0];
    for (Workspace workspace : workspaces) {
      failed = workspace.failedId < failed.failedId ? workspace : failed;
    }
    stage.compilation.gaveUp = false;
    // An interruption also ends a kernel's loops, and leaves its results meaningless.
    scene.checkInterrupt();
    boolean here = failed.failedId != Double.POSITIVE_INFINITY;
    long least = -scene.crew.largest(here ? -(long) failed.failedId : -Long.MAX_VALUE);
    if (least == Long.MAX_VALUE) {
      return true;
    }
    boolean own = here && least == (long) failed.failedId;
    giveUp(
        stage,
        least,
        own,
        program.failures().get((int) scene.crew.largest(own ? failed.failure : 0)));
    return false;
  }

  /** Tries the failing particle first, since an error there needs no slow pass over the others. */
  private void giveUp(DefinedStage stage, long id, boolean own, Recording.Failure failure) {
    if (stage.compilation.callback() == null) {
      throw new ParticleFault(id, new MoteException(failure.cause(), failure.place(), null));
    }
    prepareCalls(stage);
    if (own) {
      scene.crew.setApart(true);
      visitors[0].visit(
          stage.kind() == StageKind.SPAWN
              ? from + (int) (id - particles.id(from))
              : particles.rowOf((double) id));
      scene.crew.setApart(false);
    }
    stage.compilation.gaveUp = true;
    stage.compilation.warnOnce(scene, failure.cause(), failure.place());
  }

  private void called(DefinedStage stage) {
    prepareCalls(stage);
    scene.crew.setApart(true);
    if (stage.rule instanceof Rule.Plain) {
      share(runCallback);
    } else if (stage.kind() == StageKind.SPAWN) {
      runCallback(0, from - firstChunk(), to - firstChunk());
    } else {
      for (int row : particles.rowsById()) {
        scene.checkInterrupt();
        visitors[0].visit(row);
      }
    }
  }

  private void prepareCalls(DefinedStage stage) {
    inputs.readAll(this);
    start(List.of());
    Callback callback = Objects.requireNonNull(stage.compilation.callback());
    for (Visitor visitor : visitors) {
      visitor.start(stage.spec, callback, from - skipped);
    }
  }

  /** Chunks start on whole blocks, wherever the rows do. */
  private int firstChunk() {
    return from - from % Workers.CHUNK;
  }

  private void share(Workers.Task task) {
    boolean heavy = lists != null && lists.checks() >= FEWEST_THREADED_CHECKS;
    scene.workers.run(
        from == to ? 0 : to - firstChunk(),
        Workers.CHUNK,
        heavy || scene.workers.pays(to - from),
        task);
  }

  private void runChunk(int worker, int begin, int end) {
    scene.checkInterrupt();
    int first = Math.max(from, firstChunk() + begin);

    NeighbourBlocks blocks =
        lists == null
            ? NeighbourBlocks.NONE
            : given == null ? scene.neighbours.traversal.blocks(first) : lists.chunkOf(first);
    Objects.requireNonNull(kernel)
        .run(
            inputs.arrays,
            outputs.arrays(),
            uniforms,
            blocks,
            first,
            firstChunk() + end,
            workspaces[worker]);
  }

  private void runCallback(int worker, int begin, int end) {
    for (int row = Math.max(from, firstChunk() + begin); row < firstChunk() + end; row++) {
      scene.checkInterrupt();
      visitors[worker].visit(row);
    }
  }
}
