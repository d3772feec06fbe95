package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Frame;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever mote works out again must be what it would have been the first time. */
class StaleValuesTest {
  @AutoClose private final Session session = new Session();

  private static final String THREE_IN_A_ROW =
      """
      world({ size: [10, 10], dt: 1e-9 });
      field('n'); field('twice');
      for (const x of [1, 1.5, 2]) add({ x, y: 1 });
      """;

  /** Each has two neighbours, so each pair pushes with 4 + 4 over 0.5, 0.5 and 1. */
  @ParameterizedTest
  @EnumSource(Engine.Mode.class)
  void measuringRunsTheForcesThatFillFields(Engine.Mode mode) {
    try (Session own = new Session(Engine.Settings.defaults().withMode(mode))) {
      own.run(
          THREE_IN_A_ROW
              + """
              pairForce('count', { range: 2, reset: { n: 0 } }, (r, p) => { p.n += 1; });
              force('double', p => { p.twice = 2 * p.n; });
              repel('push', { range: 2 }, (r, p, q) => p.twice + q.twice);
              potential('well', { range: 2 }, (r, p, q) => p.n * q.n);
              move();
              """);
      String hash = own.world().hash();
      assertThat(own.world().measure().virial()).isCloseTo(16, within(1e-9));
      assertThat(own.world().measure().potential()).isEqualTo(12);
      assertThat(own.world().hash()).isEqualTo(hash);
      own.run("step(); particle(2).remove();");
      assertThat(own.world().measure().virial()).isCloseTo(4, within(1e-6));
    }
  }

  @Test
  void aCountedPairForceMayFillAFieldOverLinks() {
    session.run(
        THREE_IN_A_ROW
            + """
            link('bond', particle(1), particle(3));
            pairForce('count', { links: 'bond', reset: { n: 0 }, virial: true }, (r, p, q) => { p.n += 3; p.fx += p.x - q.x; });
            potential('well', { links: 'bond' }, (r, p, q) => p.n * q.n);
            """);
    assertThat(session.world().measure().potential()).isEqualTo(9);
    assertThat(session.world().measure().virial()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "params.unused++",
        "add({ x: 9 }).remove()",
        "world.size = [10 + world.step, 10]",
        "force('idle', p => {})"
      })
  void forcesThatAreEvaluatedAgainDrawTheSameNumbers(String disturbance) {
    String scene =
        """
        world({ size: [10, 10] });
        param('unused', 0);
        add(2, (p, i) => { p.x = i; });
        force('noise', p => { p.fx += gaussian(); });
        pairForce('jostle', { range: 3 }, (r, p, q) => { p.fy += (p.id - q.id) * random(); });
        move();
        every('disturb', 2, () => { %s; });
        step(20);
        """;
    session.run(scene.formatted(""));
    String quiet = session.world().hash();
    session.run(scene.formatted(disturbance));
    assertThat(session.world().hash()).isEqualTo(quiet);
  }

  @Test
  void imageCountsStayWholeWhenTheBoxChanges() {
    session.run(
        """
        world({ size: [10, 10], edges: 'wrap' });
        const a = add({ x: 9.75 }), b = add({ x: 10.25 });
        const bond = () => unwrapped(b)[0] - unwrapped(a)[0];
        const scale = by => { for (const p of particles()) p.x *= by; };
        world.size = [15, 15];
        scale(1.5);
        """);
    assertThat(session.number("bond()")).isEqualTo(0.75);
    session.run("scale(0.5); world.size = [7.5, 7.5];");
    assertThat(session.number("bond()")).isEqualTo(0.375);
  }

  @Test
  void imageCountsStayWholeInAWorldOfAnotherSizeThanTheirFile() {
    session.run("world({ size: [12, 12], edges: 'wrap' })");
    Map<String, double[]> columns =
        Map.of("x", new double[] {1}, Field.image(0).name(), new double[] {2});
    session.world().add(Frame.of(columns).withBox(Box.of(10, 10)));
    assertThat(session.number("unwrapped(particle(1))[0]")).isEqualTo(25);
  }
}
