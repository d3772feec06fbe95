package dev.mote.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.bench.programs.MedianRange;
import dev.mote.bench.programs.ProgramOutput;
import dev.mote.bench.programs.Timing;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ReportingTest {
  @Test
  void theMedianIsTheMiddle() {
    assertThat(MedianRange.of(DoubleStream.of(9, 1, 2)).text(1)).isEqualTo("2.0 (1.0 to 9.0)");
    assertThat(MedianRange.of(DoubleStream.of(9, 1, 2, 4)).median()).isEqualTo(3);
  }

  @Test
  void theTimedRunIsTheLastOneNotTheWarmUp() {
    ProgramOutput output = new ProgramOutput("Loop time of 1.5 on\nLoop time of 7.25 on\n");
    assertThat(output.numbers("^Loop time of (\\S+)")).containsExactly(7.25);
  }

  @Test
  void runsOfDifferentPhysicsAreNotCompared() {
    Timing peer = new Timing("peer", 1, 10, 100, 0.70, 0.75);
    new Timing("mote", 1, 10, 100, 0.71, 0.7).requireSamePhysics(peer);
    assertThatThrownBy(() -> new Timing("mote", 1, 10, 100, 1.44, 0.75).requireSamePhysics(peer))
        .hasMessageContaining("different states");
  }
}
