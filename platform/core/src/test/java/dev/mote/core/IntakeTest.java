package dev.mote.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Frame;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class IntakeTest {
  @AutoClose private final Engine engine = Mote.engine();
  private final World world = engine.newWorld(WorldOptions.of(Box.of(10, 10)));

  private static Frame pair(String column, double first, double second) {
    return Frame.of(Map.of(column, new double[] {first, second}));
  }

  private static Frame linked(Frame frame, int... ends) {
    return frame.withLinks(List.of(new Frame.LinkColumns("bonds", ends, Map.of())));
  }

  @Test
  void equalNamesGetEqualTypes() {
    world.add(pair("type", 0, 1).withSpecies(List.of("Na", "Cl")));
    world.add(pair("type", 0, 1).withSpecies(List.of("K", "Na")));
    assertThat(world.species()).containsExactly("Na", "Cl", "K");
    assertThat(world.column(Field.TYPE)).containsExactly(0, 1, 2, 0);
  }

  @Test
  void typesThatShareANameStayApart() {
    world.add(pair("type", 0, 1).withSpecies(List.of("C", "C")));
    world.add(pair("type", 1, 0).withSpecies(List.of("C", "C")));
    assertThat(world.column(Field.TYPE)).containsExactly(0, 1, 1, 0);
  }

  @Test
  void aBadLinkChangesNothing() {
    String hash = world.hash();
    Frame frame = linked(pair("q", 1, 2).withSpecies(List.of("Ar")), 0, 1, 1, 2);
    assertThatThrownBy(() -> world.add(frame)).hasMessageContaining("link 2 of 'bonds'");
    assertThat(world.hash()).isEqualTo(hash);
    assertThat(world.species()).isEmpty();
    assertThat(world.linkSets()).isEmpty();
    assertThat(world.findField("q")).isEmpty();
    assertThat(world.add(Map.of()).id()).isEqualTo(1);
  }

  @Test
  void aFailedStepTakesBackNamesAndLinks() {
    world.every(
        "load",
        1,
        () -> {
          world.add(linked(pair("type", 0, 0).withSpecies(List.of("Ar")), 0, 1));
          throw new IllegalStateException("too late");
        });
    assertThatThrownBy(world::step).hasMessageContaining("too late");
    assertThat(world.count()).isZero();
    assertThat(world.species()).isEmpty();
    assertThat(world.linkSets()).isEmpty();
  }

  @Test
  void anEmptiedWorldNeitherReusesIdsNorRevivesLinks() {
    world.add(linked(pair("id", 1, 2), 0, 1));
    world.add(5, (_, _) -> {});
    world.particles().forEach(Particle::remove);
    world.add(pair("id", 2, 1));
    assertThat(world.links("bonds")).isEmpty();
    assertThat(world.add(Map.of()).id()).isGreaterThan(7);
  }

  @Test
  void aFlatWorldTakesOneValueOfZ() {
    world.add(pair("z", 3, 3));
    assertThatThrownBy(() -> world.add(pair("z", 3, 4))).hasMessageContaining("2D");
    assertThat(world.column(Field.Z)).containsExactly(0, 0);
  }

  @Test
  void imageFlagsCountLengthsOfTheFramesBox() {
    world.add(pair(Field.image(0).name(), 1, -2).withBox(Box.of(30, 30)));
    assertThat(world.column(Field.image(0))).containsExactly(3, -6);
  }
}
