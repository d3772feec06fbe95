package dev.mote.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PhaseTest {
  @Test
  void theInnermostKnownMethodDecides() throws ClassNotFoundException {
    assertThat(of("kernel.Kernel", "core.stages.Pass")).isEqualTo(Phase.FORCES);
    assertThat(of("core.space.LaneLists", "core.stages.Pass")).isEqualTo(Phase.LISTS);
    assertThat(of("core.space.VectorSites", "core.stages.FusedPass")).isEqualTo(Phase.EDGES);
    assertThat(of("core.particles.Strays", "core.stages.FusedPass")).isEqualTo(Phase.INTEGRATOR);
    assertThat(of("core.stages.Outputs", "core.stages.Pass", "core.stages.Move"))
        .isEqualTo(Phase.REST);
  }

  @Test
  void theGridCountsForItsCaller() throws ClassNotFoundException {
    assertThat(of("core.space.Grid", "core.space.GridSort")).isEqualTo(Phase.SORTING);
    assertThat(of("core.space.Grid", "core.space.Windows")).isEqualTo(Phase.LISTS);
  }

  /** Loads each class, so that renaming one fails here and does not skew the shares. */
  private static Phase of(String... classes) throws ClassNotFoundException {
    List<String> stack = new ArrayList<>();
    for (String name : classes) {
      Class<?> type = Class.forName("dev.mote." + name, false, Phase.class.getClassLoader());
      stack.add(type.getName() + ".run");
    }
    return Phase.of(stack);
  }
}
