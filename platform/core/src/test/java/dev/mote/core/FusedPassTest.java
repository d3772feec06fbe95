package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Field;
import dev.mote.api.Integrator;
import dev.mote.api.Lattice;
import dev.mote.api.Motion;
import dev.mote.api.Rule;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.integrators.Integrators;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scenes are just large enough for the scans to use vectors. */
class FusedPassTest {
  @RegisterExtension final Worlds worlds = new Worlds();

  @ParameterizedTest
  @CsvSource({"verlet, WRAP WRAP", "heun, WALL WRAP", "euler, WRAP OPEN", "verlet, WRAP WALL WRAP"})
  void fusedScansGiveTheBitsOfSeparateOnes(String integrator, String edges) {
    World fused = scene(2, integrator, edges);
    World separate = scene(1, integrator, edges);
    separate.define(
        StageSpec.of(StageKind.MOVE, "move"), new Rule.IntegrateWith(asPlugin(integrator)));
    for (World world : new World[] {fused, separate}) {
      world.step(8);
      world.particles().get(9000).set(Field.X, 0.25);
      world.step(3);
    }
    assertThat(Arrays.stream(fused.column(Field.image(0))).filter(turns -> turns != 0).count() > 0)
        .as("whether some have wrapped")
        .isEqualTo(edges.startsWith("WRAP"));
    assertThat(fused.hash()).isEqualTo(separate.hash());
  }

  @Test
  void aVelocityThatOverflowsInTheLastKickFailsTheStep() {
    World world = scene(2, "verlet", "WRAP WRAP");
    int[] calls = {0};
    world.define(
        StageSpec.of(StageKind.FORCE, "late"),
        new Rule.OverColumns(
            columns -> columns.write(Field.FY)[9000] = calls[0]++ == 0 ? 0 : Double.NaN));
    String before = world.hash();
    assertThatThrownBy(world::step)
        .hasMessageContainingAll("stage 'late'", "vy must be a finite number");
    assertThat(world.hash()).isEqualTo(before);
  }

  /** A built-in integrator that is given only what a plugin's gets. */
  private Integrator asPlugin(String name) {
    Integrator builtIn = Integrators.named(name, worlds.engine(1).extensions());
    return new Integrator() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public void advance(Motion motion) {
        builtIn.advance(
            (Motion)
                Proxy.newProxyInstance(
                    Motion.class.getClassLoader(),
                    new Class<?>[] {Motion.class},
                    (_, method, arguments) -> method.invoke(motion, arguments)));
      }
    };
  }

  private World scene(int threads, String integrator, String edges) {
    Edge[] kinds = Arrays.stream(edges.split(" ")).map(Edge::valueOf).toArray(Edge[]::new);
    Box box = (kinds.length == 2 ? Box.of(129, 129) : Box.of(26, 26, 25)).withEdges(kinds);
    World world = worlds.engine(threads).newWorld(WorldOptions.of(box).withIntegrator(integrator));
    Lattice.Kind kind = kinds.length == 2 ? Lattice.Kind.SQUARE : Lattice.Kind.CUBIC;
    world.lattice(Lattice.of(kind, 1), (_, _) -> {});
    world.thermalize(9);
    return Worlds.repellingSoftly(world);
  }
}
