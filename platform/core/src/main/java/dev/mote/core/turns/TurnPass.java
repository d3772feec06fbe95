package dev.mote.core.turns;

import dev.mote.api.Callback;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.NotCompilable;
import dev.mote.core.model.WorldState;
import dev.mote.core.parallel.SoleCommunicator;
import dev.mote.core.parallel.Workers;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.particles.Rows;
import dev.mote.core.particles.TypeSet;
import dev.mote.core.pass.CompiledRule;
import dev.mote.core.pass.KernelSearches;
import dev.mote.core.pass.Reports;
import dev.mote.core.selection.AllParticles;
import dev.mote.core.state.Growth;
import dev.mote.kernel.Program;
import dev.mote.kernel.call.Blocks;
import dev.mote.kernel.call.Draws;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Uniforms;
import dev.mote.kernel.call.Workspace;
import dev.mote.kernel.recording.Recording;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a callback for one particle at a time. If its kernel fails, all that the kernel did is
 * undone, and the function is called instead.
 */
public final class TurnPass {
  private static final StageSpec SET_UP = StageSpec.of(StageKind.EACH, "add");

  private final WorldState state;
  private final CompiledRule rule;
  private final Workspace workspace = new Workspace();
  private final Uniforms uniforms = new Uniforms();
  private final TurnParticles live;
  private final TypeSet own;
  private final double[][] inputs = new double[Slots.count(Field.BUILT_IN.size())][];

  /** The ids, in the order of their turns. */
  private double[] turns = new double[Blocks.PADDING];

  public TurnPass(WorldState state, StageSpec spec, Rule rule) {
    this(state, spec, rule, false);
  }

  private TurnPass(WorldState state, StageSpec spec, Rule rule, boolean settingUp) {
    this.state = state;
    this.rule =
        new CompiledRule(new AllParticles(state, new Iteration.Turns(settingUp)), spec, rule);
    own = new TypeSet(spec.ownTypes());
    live = new TurnParticles(state, workspace);
    workspace.live = live;
    workspace.searches = new KernelSearches(state, row -> !live.exists(row));
    uniforms.interrupted = state.engine.interrupted();
  }

  /**
   * For the set-up of new particles; null if the formula cannot serve. Among ranks, no other
   * particle is at hand.
   */
  public static @Nullable TurnPass settingUp(WorldState state, Formula formula) {
    if (state.engine.settings().mode() == Engine.Mode.INTERPRET) {
      return null;
    }
    TurnPass pass = new TurnPass(state, SET_UP, new Rule.Compiled(formula), true);
    try {
      Program program = Objects.requireNonNull(pass.rule.refresh());
      return program.looksUp() || program.searches() ? null : pass;
    } catch (MoteException _) {
      // The function gives the error itself, if it reaches the same place.
      return null;
    }
  }

  public Stage.Runs runs() {
    return rule.runs();
  }

  public void run() {
    state.communicator.refuseIfSeveral(rule.title(), "its particles take turns", rule.spec.place());
    uniforms.randomKey = Draws.key(state.options().seed(), state.clock.step(), rule.spec.name());
    Program program = rule.refresh();
    int[] rows = order(program != null && !program.mayChangeTypes());
    if (program != null && transact(program, () -> runKernel(rows))) {
      rule.gaveUp = false;
      return;
    }
    Recording.Failure failure = program == null ? null : program.failures().get(workspace.failure);
    Callback callback = rule.callback;
    if (callback == null) {
      Objects.requireNonNull(failure);
      throw new ParticleFault(
          (long) workspace.failedId, new MoteException(failure.cause(), failure.place(), null));
    }
    // The function may take a path that the kernel has left out.
    int count = program == null ? rows.length : order(false).length;
    for (int turn = 0; turn < count; turn++) {
      state.checkInterrupt();
      state
          .world
          .particle((long) turns[turn])
          .ifPresent(
              particle -> TurnVisit.take(state.world, particle, uniforms.randomKey, callback));
    }
    if (failure != null) {
      rule.gaveUp = true;
      rule.reportFallback(failure.cause(), failure.place());
    }
  }

  /**
   * Fisher and Yates's shuffle of the ids in order, so that the rows do not matter. Gives those. If
   * no type can change, it leaves out the particles that the stage would pass over.
   */
  private int[] order(boolean fixedTypes) {
    int count = state.particles.count();
    double[] ids = state.particles.read(Field.ID);
    int[] rows = state.particles.ids.inOrder(ids, count);
    turns = turns.length < count ? new double[Rows.capacityFor(Growth.roomy(count))] : turns;
    // No particle has the id 0.
    long stream = Draws.stream(uniforms.randomKey, 0);
    for (int turn = 0; turn < count && rule.spec.order() == StageSpec.Order.RANDOM; turn++) {
      int other = (int) (Draws.uniform(stream, turn) * (turn + 1));
      int row = rows[turn];
      rows[turn] = rows[other];
      rows[other] = row;
    }
    int[] taken =
        fixedTypes && !own.isAll() ? own.select(rows, state.particles.read(Field.TYPE)) : rows;
    for (int turn = 0; turn < taken.length; turn++) {
      turns[turn] = ids[taken[turn]];
    }
    return taken;
  }

  /**
   * Takes code that adds particles and hands each to the given set-up. Returns false if the kernel
   * failed; that code must then have added none.
   */
  public boolean setUp(Consumer<ObjIntConsumer<Particle>> adding) {
    uniforms.firstId = (double) state.particles.ids.next();
    Runnable rewind = state.engine.random().mark();
    boolean done =
        transact(
            Objects.requireNonNull(rule.refresh()),
            () -> {
              try {
                adding.accept((particle, _) -> {
                  turns[0] = (double) particle.id();
                  runKernel(new int[] {state.particles.count() - 1});
                  if (hasFailed() || live.isLeaving()) {
                    throw new NotCompilable("its kernel has failed", null);
                  }
                });
              } catch (MoteException stopped) {
                if (!hasFailed() && !live.isLeaving()) {
                  throw stopped;
                }
                workspace.failedId = uniforms.firstId;
              }
            });
    if (!done) {
      rewind.run();
    }
    return done;
  }

  private boolean hasFailed() {
    return workspace.failedId != Double.POSITIVE_INFINITY;
  }

  /** Returns false if the kernel failed. Anything that is thrown leaves no change either. */
  private boolean transact(Program program, Runnable work) {
    workspace.clear();
    program.read(uniforms);
    live.begin(program);
    program.transactions().forEach(Code.Transaction::begin);
    boolean done = false;
    try {
      work.run();
      done = !hasFailed();
    } finally {
      if (!done) {
        program.transactions().forEach(Code.Transaction::abort);
        live.abort();
      }
    }
    if (done) {
      live.commit();
      program.transactions().forEach(Code.Transaction::commit);
      Reports.reduce(program.outputs(), new Workspace[] {workspace}, new SoleCommunicator(), true);
      Reports.log(workspace.emitted, false);
    }
    return done;
  }

  private void runKernel(int[] rows) {
    int count = rows.length;
    live.queue(rows);
    inputs[Slots.of(Field.ID)] = turns;
    for (int from = 0; from < count && !hasFailed(); from += Workers.CHUNK) {
      rule.kernel(Purpose.ACT)
          .run(
              inputs,
              inputs,
              uniforms,
              NeighbourBlocks.NONE,
              from,
              Math.min(count, from + Workers.CHUNK),
              workspace);
      state.checkInterrupt();
    }
  }
}
