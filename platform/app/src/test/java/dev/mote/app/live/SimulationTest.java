package dev.mote.app.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Engine;
import dev.mote.api.Interruption;
import dev.mote.app.plugins.PluginSources;
import dev.mote.core.Mote;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SimulationTest {
  private static final String STUCK =
      """
      world({ size: [9, 9] }); add({ vx: 1 }); move(); state.n = 0;
      every('count', 1, () => { state.n++ });
      each('spin', p => { while (p.mass > 0) p.vy += 1 });
      """;

  @Test
  @Timeout(60)
  void anInterruptAtAnyMomentLeavesTheLastWholeStep() throws InterruptedException {
    BlockingQueue<Throwable> endings = new LinkedBlockingQueue<>();
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    try (Simulation simulation =
        Simulation.start(
            () -> Mote.engine(Engine.Settings.defaults()), PluginSources.bundledOnly(), nowhere)) {
      simulation.listen(
          new Simulation.Listener() {
            @Override
            public void failed(Throwable failure) {
              endings.add(failure);
            }

            @Override
            public void finished() {
              endings.add(new AssertionError("an endless run finished"));
            }
          });
      simulation.apply(space -> space.host().evaluate("stuck.js", STUCK)).join();
      for (int attempt = 0; attempt < 400; attempt++) {
        simulation.run(Simulation.ENDLESS).join();
        LockSupport.parkNanos(attempt % 20 * 100_000L);
        simulation.interrupt();
        assertThat(endings.take()).isInstanceOf(Interruption.class);
        String traces = "[world.step, state.n, particles()[0].x].every(value => value === 0)";
        assertThat(simulation.submit(space -> space.evaluator().evaluate(traces, false)).join())
            .contains("true");
      }
    }
  }
}
