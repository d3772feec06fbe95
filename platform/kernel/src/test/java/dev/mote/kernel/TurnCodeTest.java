package dev.mote.kernel;

import static dev.mote.kernel.RandomProgram.FIELDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.Operator;
import dev.mote.kernel.backend.MachineCode;
import dev.mote.kernel.backend.jvm.TurnCode;
import dev.mote.kernel.call.Draws;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.LiveParticles;
import dev.mote.kernel.call.NeighbourBlocks;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TurnCodeTest {
  private static final int COUNT = 7;

  /** The particles of a scene. Those that are added only leave their x behind. */
  private static final class Crowd extends LiveParticles {
    final List<Double> births = new ArrayList<>();
    private int turn;

    Crowd(Scene scene) {
      columns =
          Field.BUILT_IN.stream()
              .map(field -> scene.inputs[Slots.of(field)].clone())
              .toArray(double[][]::new);
      removed = new boolean[COUNT];
    }

    @Override
    public void catchUp() {}

    @Override
    public int beginTurn() {
      return turn++;
    }

    @Override
    public int rowOf(double id) {
      return (int) id - 1;
    }

    @Override
    public int count() {
      return COUNT;
    }

    @Override
    public boolean set(int row, int field, double value) {
      columns[field][row] = value;
      return true;
    }

    @Override
    public boolean setUp(int row, int field, double value) {
      return births.add(value);
    }

    @Override
    public void remove(int row) {
      removed[row] = true;
    }

    @Override
    public int add() {
      return -1;
    }

    @Override
    public double random(boolean gaussian) {
      throw new AssertionError("only a set-up draws from the engine");
    }
  }

  private static Program record(Scene scene, Formula formula) {
    return scene.record(StageKind.EACH, new Iteration.Turns(false), formula);
  }

  private static @Nullable MachineCode compile(Program program) {
    return TurnCode.of(program.recording());
  }

  private static Crowd run(Scene scene, Program program, MachineCode code) {
    Workspace workspace = new Workspace();
    Crowd crowd = new Crowd(scene);
    workspace.live = crowd;
    program.read(scene.uniforms);
    code.run(scene.inputs, scene.inputs, scene.uniforms, NeighbourBlocks.NONE, 0, COUNT, workspace);
    return crowd;
  }

  @Test
  void randomProgramsDoWhatPlainJavaDoesInOneMethodOrInParts() {
    int mostMethods = 0;
    for (int seed = 0; seed < 33; seed++) {
      Scene scene = new Scene(COUNT, 2);
      Random random = new Random(seed);
      FIELDS.forEach(field -> scene.set(field, random.doubles(COUNT, -2, 2).toArray()));
      RandomProgram formula = new RandomProgram(seed, seed < 30 ? 1 + seed % 7 : 40);
      Program program = record(scene, formula);
      MachineCode code = compile(program);
      mostMethods = Math.max(mostMethods, code.getClass().getDeclaredMethods().length);
      Crowd crowd = run(scene, program, code);

      List<Double> births = new ArrayList<>();
      for (int row = 0; row < COUNT; row++) {
        RandomProgram.State state = new RandomProgram.State();
        state.id = row + 1;
        state.stream = Draws.stream(scene.uniforms.randomKey, state.id);
        double[] actual = new double[FIELDS.size()];
        for (int i = 0; i < actual.length; i++) {
          state.values[i] = scene.get(FIELDS.get(i), row);
          actual[i] = crowd.get(row, FIELDS.get(i).index());
        }
        formula.run(state);
        assertArrayEquals(Arrays.copyOf(state.values, actual.length), actual, "program " + seed);
        state.births.forEach(birth -> births.add(birth.getLast()));
      }
      assertThat(crowd.births).as("program %d", seed).isEqualTo(births);
    }
    assertThat(mostMethods).isGreaterThan(2);
  }

  @Test
  void everyOperatorHasTheBitsThatItHasInLanes() {
    Scene scene = new Scene(COUNT, 2).set(Field.X, -2.5, -0.3, -0.0, 0.5, 1, 7.25, 3e9);
    for (Operator operator : Operator.values()) {
      Formula formula =
          code -> {
            Expr x = code.p().get(Field.X);
            Expr value = operator.operands() == 1 ? x.apply(operator) : x.apply(operator, x.sub(2));
            code.p().set(Field.VX, value);
            code.p().set(Field.VY, code.gaussian());
          };
      Program inLanes = scene.record(StageKind.EACH, formula);
      double[][] expected = scene.columns();
      Kernel.compile(Scene.JVM, inLanes, Purpose.ACT, false, false)
          .run(
              scene.inputs,
              expected,
              scene.uniforms,
              NeighbourBlocks.NONE,
              0,
              COUNT,
              new Workspace());
      Program program = record(scene, formula);
      Crowd crowd = run(scene, program, compile(program));
      for (Field field : List.of(Field.VX, Field.VY)) {
        assertArrayEquals(
            Arrays.copyOf(expected[Slots.of(field)], COUNT),
            Arrays.copyOf(crowd.columns[field.index()], COUNT),
            operator.name());
      }
    }
  }

  @Test
  void conditionalSumsKeepSignedZerosAndNaN() {
    double[] values = {-0.0, 0, 1, -1, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NaN};
    Scene scene = new Scene(COUNT, 2).set(Field.X, values);
    for (double limit : values) {
      Program program =
          record(
              scene,
              code -> {
                Expr x = code.p().get(Field.X);
                Expr other = code.uniform(() -> limit);
                code.p().set(Field.VX, x.eq(other).select(x.add(1), x));
                code.p().set(Field.VY, x.lt(other).or(other.le(x).not()).select(x.sub(2), x));
              });
      Crowd crowd = run(scene, program, compile(program));
      for (int row = 0; row < COUNT; row++) {
        double x = values[row];
        assertArrayEquals(
            new double[] {x == limit ? x + 1 : x, limit <= x ? x : x - 2},
            new double[] {crowd.get(row, Field.VX.index()), crowd.get(row, Field.VY.index())},
            x + " and " + limit);
      }
    }
  }

  @Test
  void formulasShareCodeOnlyIfTheyDifferInWhatItIsHanded() {
    Scene scene = new Scene(COUNT, 2).set(Field.X, 3, 3, 3, 3, 3, 3, 3);
    Set<MachineCode> codes = new HashSet<>();
    for (Field source : List.of(Field.ID, Field.X)) {
      for (double factor : new double[] {2, 5}) {
        Program program =
            record(
                scene,
                code ->
                    code.p().set(Field.VX, code.p().get(source).mul(code.uniform(() -> factor))));
        codes.add(compile(program));
        assertThat(run(scene, program, compile(program)).get(0, Field.VX.index()))
            .isEqualTo(factor * scene.get(source, 0));
      }
    }
    assertThat(codes).hasSize(2);
  }

  @Test
  void aReadThatLeavesItsBranchIsLeftToTheGraph() {
    Scene scene = new Scene(COUNT, 2);
    Program program =
        record(
            scene,
            code -> {
              Code.Variable twice = code.variable(code.p().get(Field.ID).mul(2));
              List<Expr> read = new ArrayList<>();
              code.when(code.p().get(Field.ID).gt(3), () -> read.add(twice.get()));
              code.p().set(Field.VX, read.getFirst());
            });
    assertThat(compile(program)).isNull();
    Crowd crowd = run(scene, program, Kernel.compile(program, Purpose.ACT, false, true));
    assertThat(crowd.columns[Field.VX.index()]).startsWith(2, 4, 6, 8, 10, 12, 14);
  }
}
