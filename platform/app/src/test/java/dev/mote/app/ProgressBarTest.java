package dev.mote.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.app.process.Terminal;
import dev.mote.app.run.ProgressBar;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  @Test
  void showsRateAndTimeLeftAndGivesWayToOutput() {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(screen, screen, true);
    try (Session session = new Session()) {
      session.run("world({ size: [1, 1], steps: 200 })");
      ProgressBar bar = new ProgressBar(terminal, () -> session.world().stepNumber() * 500_000_000);
      bar.started(session.world());
      session.host.step(50);
      bar.stepped(session.world());
    }
    terminal.out().print("text");
    assertThat(screen.toString(UTF_8))
        .contains("[#####---------------] 50/200  2.0 steps/s  0:01:15 left")
        .endsWith("\r\033[Ktext");
  }
}
