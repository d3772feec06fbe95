package dev.mote.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.core.geometry.ImagePositions;
import dev.mote.core.integrators.Integrators;
import dev.mote.core.neighbours.Neighbours;
import dev.mote.core.neighbours.Traversal;
import dev.mote.core.neighbours.grid.GridSort;
import dev.mote.core.neighbours.grid.ListBuilder;
import dev.mote.core.neighbours.grid.PencilGrid;
import dev.mote.core.particles.BoundsScan;
import dev.mote.core.pass.OutputColumns;
import dev.mote.core.pass.Pass;
import dev.mote.kernel.Kernel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class PhaseTest {
  @Test
  void theInnermostKnownMethodDecides() {
    assertThat(of(Kernel.class, Pass.class)).isEqualTo(Phase.KERNELS);
    assertThat(of(Traversal.class, Pass.class)).isEqualTo(Phase.LISTS);
    assertThat(of(ImagePositions.class, Integrators.class)).isEqualTo(Phase.EDGES);
    assertThat(of(BoundsScan.class, Integrators.class)).isEqualTo(Phase.INTEGRATOR);
    assertThat(of(OutputColumns.class, Pass.class, Integrators.class)).isEqualTo(Phase.REST);
  }

  @Test
  void theGridCountsForItsCaller() {
    assertThat(of(PencilGrid.class, GridSort.class, Neighbours.class)).isEqualTo(Phase.SORTING);
    assertThat(of(PencilGrid.class, ListBuilder.class)).isEqualTo(Phase.LISTS);
  }

  private static Phase of(Class<?>... classes) {
    return Phase.of(Arrays.stream(classes).map(type -> type.getName() + ".run").toList());
  }
}
