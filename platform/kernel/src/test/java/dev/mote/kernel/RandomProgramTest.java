package dev.mote.kernel;

import static dev.mote.kernel.RandomProgram.FIELDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.kernel.call.Distances;
import dev.mote.kernel.call.Draws;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RandomProgramTest {
  private static final int PROGRAMS = 60;

  @ParameterizedTest
  @EnumSource(names = {"EACH", "EACH_PAIR"})
  void bothTwinsDoWhatPlainJavaDoes(StageKind kind) {
    for (int seed = 0; seed < PROGRAMS; seed++) {
      Random random = new Random(seed);
      Scene scene = new Scene(1 + seed % 19, 2).range(1.5);
      for (Field field : List.of(Field.X, Field.Y, Field.VX, Field.VY, Field.MASS)) {
        scene.set(field, random.doubles(scene.count, -2, 2).toArray());
      }
      RandomProgram program = new RandomProgram(seed, 1 + seed % 7);
      Scene.Outcome outcome = scene.act(kind, program);
      List<List<Double>> births = new ArrayList<>();
      for (int row = 0; row < scene.count; row++) {
        RandomProgram.State state = runPlainly(program, kind, scene, row);
        births.addAll(state.births);
        for (int i = 0; i < FIELDS.size(); i++) {
          assertThat(Double.valueOf(outcome.of(FIELDS.get(i))[row]))
              .as("program %d, row %d, %s", seed, row, FIELDS.get(i).name())
              .isEqualTo(Double.valueOf(state.values[i]));
        }
      }
      assertThat(outcome.births()).as("program %d", seed).isEqualTo(births);
    }
  }

  private static RandomProgram.State runPlainly(
      RandomProgram program, StageKind kind, Scene scene, int row) {
    RandomProgram.State state = new RandomProgram.State();
    state.id = scene.get(Field.ID, row);
    for (int i = 0; i < FIELDS.size(); i++) {
      state.values[i] = scene.get(FIELDS.get(i), row);
    }
    if (!kind.isPair()) {
      state.stream = Draws.stream(scene.uniforms.randomKey, state.id);
      program.run(state);
    }
    for (int other = 0; kind.isPair() && other < scene.count; other++) {
      double dx = scene.get(Field.X, row) - scene.get(Field.X, other);
      double dy = scene.get(Field.Y, row) - scene.get(Field.Y, other);
      state.r = Math.sqrt(Distances.squared(dx, dy, 0));
      state.neighbour = scene.get(Field.VX, other);
      state.stream = Draws.stream(scene.uniforms.randomKey, state.id, scene.get(Field.ID, other));
      if (other != row && state.r < scene.uniforms.range) {
        program.run(state);
      }
    }
    return state;
  }
}
