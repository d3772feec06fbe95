package dev.mote.molecular;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Field;
import dev.mote.api.World;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MeasuresTest {
  @RegisterExtension final MolecularFixture lab = new MolecularFixture();

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void theFirstPeakOfALatticeHoldsItsNearestNeighbours(int d) {
    World world = lab.crystal(d, 4, 1);
    Object rdf = world.use("rdf", Map.of("range", 1.5, "bins", 3, "every", 2));
    double shell = d == 2 ? Math.PI * (2.25 - 1) : 4 * Math.PI / 3 * (3.375 - 1);
    double others = (world.count() - 1.0) / world.box().volume();
    for (int samples : new int[] {1, 3}) {
      List<?> g = (List<?>) MolecularFixture.member(MolecularFixture.call(rdf, "result"), "g");
      assertThat(g.get(1)).isEqualTo(0.0);
      assertThat((Double) g.get(2) * shell * others).isCloseTo(2.0 * d, within(1e-12));
      assertThat(MolecularFixture.result(rdf, "samples")).isEqualTo(samples);
      world.step(6);
    }
    MolecularFixture.call(rdf, "reset");
    assertThat(MolecularFixture.result(rdf, "samples")).isEqualTo(1);
    assertThatThrownBy(() -> world.use("rdf", Map.of("range", 3))).hasMessageContaining("half");
    assertThatThrownBy(() -> world.use("rdf", Map.of("range", 1, "bins", 0)))
        .hasMessageContaining("bins must be");
  }

  @Test
  void displacementsCrossEdgesAndStartWhereAParticleWasAdded() {
    World world = lab.world(MolecularFixture.wrapped(2, 1), 1);
    world.add(Map.of(Field.X, 0.5, Field.VX, 6.0));
    world.move();
    Object msd = world.use("msd", Map.of());
    world.step(100);
    assertThat(MolecularFixture.result(msd, "msd")).isCloseTo(9, within(1e-9));
    world.add(Map.of(Field.X, 0.7, Field.VY, 4.0));
    world.step(100);
    assertThat(MolecularFixture.result(msd, "msd")).isCloseTo((36 + 4) / 2.0, within(1e-9));
    MolecularFixture.call(msd, "reset");
    world.step(100);
    assertThat(MolecularFixture.result(msd, "msd")).isCloseTo((9 + 4) / 2.0, within(1e-9));
    assertThat(MolecularFixture.result(msd, "time")).isCloseTo(0.5, within(1e-9));
  }
}
