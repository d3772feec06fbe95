package dev.mote.app.live;

import dev.mote.api.Engine;
import dev.mote.api.Interruption;
import dev.mote.api.World;
import dev.mote.api.view.View;
import dev.mote.viewer.Controls;
import dev.mote.viewer.Viewer;
import java.net.URI;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A viewer whose controls steer a simulation. From its opening, background steps are paced. */
public final class LiveView implements AutoCloseable {
  /**
   * What the command that opens a viewer decides.
   *
   * @param restart evaluates the script again, as one piece of work
   * @param failures gets the failures of the page's commands, except those of background steps
   * @param wording puts a failure in the user's terms
   */
  public record Owner(
      Consumer<ScriptEnvironment> restart,
      Consumer<Throwable> failures,
      Function<Throwable, String> wording) {}

  private final Viewer viewer;
  private final Steering steering;

  /** Starts serving, on {@code port} or else on a free one. */
  public LiveView(Simulation simulation, Owner owner, String title, OptionalInt port) {
    steering = new Steering(simulation, owner);
    viewer = Viewer.start(steering, title, port);
    simulation.listen(steering);
    steering.submit(_ -> {});
  }

  public URI address() {
    return viewer.address();
  }

  /** Call it before the simulation is closed. */
  @Override
  public void close() {
    steering.closed = true;
    viewer.close();
  }

  private static final class Steering implements Controls, Simulation.Listener {
    private final Simulation simulation;
    private final Owner owner;
    private volatile @Nullable String error;
    private volatile boolean closed;

    // The simulation thread's own.
    private double scriptsRate = Double.NaN;

    Steering(Simulation simulation, Owner owner) {
      this.simulation = simulation;
      this.owner = owner;
    }

    @Override
    public void submit(Consumer<Engine> work) {
      AtomicBoolean begun = new AtomicBoolean();
      var _ =
          simulation
              .apply(env -> {
                begun.set(true);
                followRate(env.engine().world().map(World::view).orElse(View.DEFAULT));
                work.accept(env.engine());
              })
              .whenComplete((_, failure) -> {
                // Ctrl-C empties the queue, but the page still waits for its frame.
                if (failure instanceof Interruption && !begun.get() && !closed) {
                  submit(work);
                } else {
                  report(failure);
                }
              });
    }

    @Override
    public void play() {
      watch(simulation.run(Simulation.ENDLESS));
    }

    @Override
    public void pause() {
      watch(simulation.pause());
    }

    @Override
    public void step() {
      watch(simulation.step(1));
    }

    @Override
    public void restart() {
      watch(
          simulation.apply(env -> {
            owner.restart().accept(env);
            error = null;
          }));
    }

    @Override
    public void setPace(double stepsPerSecond) {
      simulation.setPace(stepsPerSecond);
    }

    @Override
    public Status status() {
      return new Status(
          simulation.progress().running(), simulation.steppingEnded(), simulation.pace(), error);
    }

    @Override
    public void stepped(World world, double seconds) {
      error = null;
      followRate(world.view());
    }

    @Override
    public void stepFailed(Throwable failure) {
      show(failure);
    }

    /** The page's choice of pace stands until the script asks for another rate. */
    private void followRate(View view) {
      if (view.rate() != scriptsRate) {
        scriptsRate = view.rate();
        simulation.setPace(scriptsRate);
      }
    }

    private void watch(CompletableFuture<?> command) {
      var _ = command.whenComplete((_, failure) -> report(failure));
    }

    private void report(@Nullable Throwable failure) {
      if (failure != null && !(failure instanceof Interruption)) {
        show(failure);
        owner.failures().accept(failure);
      }
    }

    private void show(Throwable failure) {
      if (!(failure instanceof Interruption)) {
        error = owner.wording().apply(failure);
      }
    }
  }
}
