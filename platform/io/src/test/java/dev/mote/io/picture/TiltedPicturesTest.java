package dev.mote.io.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.api.view.View;
import dev.mote.core.Mote;
import dev.mote.render.Palette;
import dev.mote.render.Snapshot;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * At a width of 200, a box of 64 by 48 with a tilt of 32 has 2 pixels to a unit and a margin of 4.
 */
class TiltedPicturesTest {
  private static final Box BOX = Box.of(64, 48).withTilt(32).withEdges(Edge.WRAP);

  @AutoClose private final Engine engine = Mote.engine();
  private final Painter painter = new Painter();

  private World world(Box box) {
    World world = engine.newWorld(WorldOptions.of(box));
    world.setView(new View("", List.of(), false, true, 1, List.of(), 0, 0, 200, 1));
    return world;
  }

  private static Particle ball(World world, double x, double y, double radius) {
    Particle ball = world.add(Map.of(Field.RADIUS, radius));
    ball.set(Field.Y, y);
    ball.set(Field.X, x);
    return ball;
  }

  private static int at(Canvas canvas, double x, double y) {
    return canvas.pixels[((int) (100 - 2 * y)) * canvas.width + (int) (4 + 2 * x)] & 0xffffff;
  }

  private static long count(Canvas canvas, int color) {
    return Arrays.stream(canvas.pixels).filter(pixel -> (pixel & 0xffffff) == color).count();
  }

  @Test
  void theBoxIsAParallelogramThatFillsThePicture() {
    World world = world(BOX);
    ball(world, 88, 44, 2);
    Canvas canvas = painter.paint(world);
    assertThat(List.of(at(canvas, 6, 3), at(canvas, 6, 44), at(canvas, 88, 3), at(canvas, 88, 44)))
        .containsExactly(Palette.BOX, Palette.BACKGROUND, Palette.BACKGROUND, Palette.PARTICLE);
  }

  @Test
  void aLinkLeavesByOneFaceAndComesBackShiftedByTheTilt() {
    World world = world(BOX);
    world.link("bonds", ball(world, 60, 42, 0), ball(world, 28, 6, 0), Map.of());
    world.link("bonds", ball(world, 76, 24, 0), ball(world, 22, 24, 0), Map.of());
    float[] links = new Snapshot(world, world.view(), 100).links;
    assertThat(
            IntStream.range(0, links.length / 6)
                .mapToObj(line ->
                    IntStream.of(0, 1, 3, 4)
                        .mapToObj(part -> Math.round(64 * links[6 * line + part]))
                        .toList()))
        .containsExactlyInAnyOrder(
            List.of(60, 42, 60, 48),
            List.of(28, 0, 28, 6),
            List.of(76, 24, 80, 24),
            List.of(16, 24, 22, 24));
  }

  @Test
  void aShrinkingBoxShrinksInThePictureAndItsParticlesDoNot() {
    World world = world(BOX);
    ball(world, 48, 24, 5);
    Canvas canvas = painter.paint(world);
    long floor = count(canvas, Palette.BOX);
    long particle = count(canvas, Palette.PARTICLE);
    world.deform(BOX.withSize(56, 42).withTilt(0));
    canvas = painter.paint(world);
    assertThat(count(canvas, Palette.PARTICLE)).isCloseTo(particle, within(10L));
    assertThat(count(canvas, Palette.BOX) / (double) floor).isBetween(0.74, 0.78);
  }
}
