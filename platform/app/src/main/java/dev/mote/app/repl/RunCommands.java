package dev.mote.app.repl;

import dev.mote.api.Interruption;
import dev.mote.api.MoteException;
import dev.mote.app.live.Simulation;
import java.math.BigDecimal;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** The commands that run, pause and step, and what is said when a run ends. */
final class RunCommands implements Simulation.Listener {
  private final Simulation simulation;
  private final ReplConsole console;
  private final Consumer<Throwable> failures;
  private final Semaphore endings = new Semaphore(0);
  private boolean bounded;

  RunCommands(Simulation simulation, ReplConsole console, Consumer<Throwable> failures) {
    this.simulation = simulation;
    this.console = console;
    this.failures = failures;
  }

  void addTo(CommandTable commands) {
    simulation.listen(this);
    commands.add("run", "[N]", "step in the background, until paused or for N steps", this::run);
    commands.add("pause", "", "stop the run; so does Ctrl-C", _ -> pause());
    commands.add("step", "[N]", "pause, then take one step, or N", this::step);
  }

  /** At the end of piped input: lets a run with an end reach it, and pauses any other. */
  void finish() {
    try {
      while (bounded && simulation.progress().running()) {
        endings.acquire();
      }
    } catch (InterruptedException _) {
      return;
    }
    simulation.pause().join();
  }

  private void run(String argument) {
    long steps = argument.isEmpty() ? Simulation.ENDLESS : count(argument);
    simulation.run(steps).join();
    bounded = steps != Simulation.ENDLESS;
    hintIfStill();
  }

  private void pause() {
    simulation.pause().join();
    notePaused();
  }

  private void step(String argument) {
    simulation.step(argument.isEmpty() ? 1 : count(argument)).join();
    console.note(StatusLine.position(simulation.progress()) + "; :show draws the scene");
  }

  private void hintIfStill() {
    var _ =
        simulation.apply(env -> {
          if (env.world().stages().isEmpty()) {
            console.note("There are no stages, so nothing changes yet; move() adds one.");
          }
        });
  }

  private static long count(String text) {
    try {
      long count = new BigDecimal(text).longValueExact();
      if (count >= 0) {
        return count;
      }
    } catch (NumberFormatException | ArithmeticException _) {
      // Refused below, like a negative number.
    }
    throw new MoteException("'" + text + "' is not a number of steps: give a whole one, from 0 up");
  }

  @Override
  public void failed(Throwable failure) {
    if (!(failure instanceof Interruption)) {
      failures.accept(failure);
    }
    finished();
  }

  @Override
  public void finished() {
    notePaused();
    endings.release();
  }

  private void notePaused() {
    console.note("paused at " + StatusLine.position(simulation.progress()));
  }
}
