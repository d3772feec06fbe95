package dev.mote.io.lammps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.Mote;
import dev.mote.io.BuiltInFormats;
import dev.mote.io.FileStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An engine with a folder, for tests that load and save. */
abstract class LammpsFixture {
  @TempDir Path folder;
  final List<String> warnings = new ArrayList<>();

  @AutoClose
  final Engine engine = Mote.engine(Engine.Settings.defaults().withWarnings(warnings::add));

  final FileStorage storage = new FileStorage(engine);

  @BeforeEach
  void install() {
    BuiltInFormats.install(engine);
  }

  Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  World load(String name, String text) throws IOException {
    storage.load(file(name, text));
    return world();
  }

  World sample(String name) {
    Path file = Path.of("../../../shared/data/samples", name);
    assumeTrue(Files.exists(file), "the sample files are absent");
    storage.load(file);
    return world();
  }

  World world() {
    return engine.world().orElseThrow();
  }

  double[] column(String name) {
    return world().column(world().field(name));
  }

  /** Two particles of each of two types, in a box whose size its faces do not give exactly. */
  World scatter(int dimensions, Edge edge) {
    Box box =
        Box.of(Arrays.copyOf(new double[] {0.2, 7.3, 9}, dimensions))
            .withOrigin(Arrays.copyOf(new double[] {0.1, -2.7, 1e-3}, dimensions));
    World world = engine.newWorld(WorldOptions.of(box.withEdges(edge)));
    Random random = new Random(dimensions);
    world.add(
        4,
        (particle, index) -> {
          for (int axis = 0; axis < dimensions; axis++) {
            double fraction = edge == Edge.WRAP ? 3 * random.nextGaussian() : random.nextDouble();
            particle.set(Field.position(axis), box.origin(axis) + fraction * box.size(axis));
            particle.set(Field.velocity(axis), random.nextGaussian() * 1e-9);
          }
          particle.set(Field.TYPE, index % 2);
          particle.set(Field.MASS, 1.0 / 3 + index % 2);
        });
    return world;
  }

  /** Saves the world, and checks that a new engine finds the same in the file. */
  void assertRoundTrip(String name) {
    storage.save(folder.resolve(name));
    try (Engine other = Mote.engine()) {
      BuiltInFormats.install(other);
      new FileStorage(other).load(folder.resolve(name));
      World back = other.world().orElseThrow();
      assertThat(back.box()).isEqualTo(world().box());
      assertThat(back.species()).isEqualTo(world().species());
      for (Field field : world().fields()) {
        assertThat(back.column(back.field(field.name())))
            .as(field.name())
            .isEqualTo(world().column(field));
      }
      for (int axis = 0; axis < 3; axis++) {
        assertThat(back.column(Field.image(axis))).isEqualTo(world().column(Field.image(axis)));
      }
      assertThat(links(back)).isEqualTo(links(world()));
    }
  }

  /** Each link as its set, its ids and its rest length. */
  static List<String> links(World world) {
    return world.linkSets().stream()
        .flatMap(set ->
            world.links(set).stream()
                .map(link ->
                    link.ends().stream()
                            .map(end -> end.id() + " ")
                            .collect(Collectors.joining("", set + " ", ""))
                        + link.get("rest")))
        .toList();
  }

  void assertRefused(String name, String text, int line, String cause) throws IOException {
    String hash = scatter(3, Edge.WRAP).hash();
    Path file = file(name, text);
    assertThatThrownBy(() -> storage.load(file))
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            MoteException.class,
            refusal -> assertThat(refusal.place()).isEqualTo(file + ":" + line));
    assertThat(world().hash()).isEqualTo(hash);
  }
}
