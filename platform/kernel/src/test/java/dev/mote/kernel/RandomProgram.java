package dev.mote.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Field;
import dev.mote.api.StageKind;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.Formula;
import dev.mote.api.expr.Operator;
import dev.mote.kernel.call.Draws;
import dev.mote.kernel.ir.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;

/** A random formula, built together with plain Java that does the same to one particle or pair. */
final class RandomProgram implements Formula {
  static final List<Field> FIELDS = List.of(Field.VX, Field.VY, Field.MASS);

  /** One particle, as the plain Java sees it. */
  static final class State {
    /** The fields, and then the variables. */
    final double[] values = new double[FIELDS.size() + VARIABLES];

    final List<List<Double>> births = new ArrayList<>();
    double id;
    double r;
    double neighbour;
    long stream;
    int draws;
  }

  private record Quantity(Expr code, ToDoubleFunction<State> plain) {}

  private record Test(Condition code, Predicate<State> plain) {}

  private static final int VARIABLES = 3;

  /** What a statement gives if it does not jump to the label at some depth. */
  private static final int ONWARD = -1;

  private static final double[] TABLE = {3, -1, 0.25, 2};
  private static final List<Operator> EXACT =
      List.of(
          Operator.ADD,
          Operator.ADD,
          Operator.SUBTRACT,
          Operator.MULTIPLY,
          Operator.MULTIPLY,
          Operator.MIN,
          Operator.MAX,
          Operator.REMAINDER,
          Operator.ATAN,
          Operator.ROUND,
          Operator.BIT_XOR,
          Operator.NEGATE);

  private final Random random;
  private final int size;
  private final List<Code.Variable> variables = new ArrayList<>();
  private final List<Code.Label> labels = new ArrayList<>();
  private ToIntFunction<State> plain = state -> ONWARD;
  private int additions;

  RandomProgram(long seed, int size) {
    this.random = new Random(seed * Draws.STRIDE);
    this.size = size;
  }

  void run(State state) {
    state.draws = 0;
    for (int i = 0; i < VARIABLES; i++) {
      state.values[FIELDS.size() + i] = i;
    }
    assertThat(plain.applyAsInt(state)).isEqualTo(ONWARD);
  }

  @Override
  public void build(Code code) {
    for (int i = 0; i < VARIABLES; i++) {
      variables.add(code.variable(code.constant(i)));
    }
    FIELDS.forEach(field -> code.p().add(field, -0.0));
    plain = sequence(code, size, 3);
  }

  private ToIntFunction<State> sequence(Code code, int length, int depth) {
    List<ToIntFunction<State>> steps = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      steps.add(statement(code, depth));
    }
    return state -> {
      int jump = ONWARD;
      for (int i = 0; i < length && jump == ONWARD; i++) {
        jump = steps.get(i).applyAsInt(state);
      }
      return jump;
    };
  }

  private ToIntFunction<State> statement(Code code, int depth) {
    int choice = random.nextInt(depth == 0 ? 6 : 11);
    if (choice >= 8) {
      return region(code, depth, choice >= 9);
    } else if (choice >= 6) {
      Test test = test(code);
      List<ToIntFunction<State>> arms = new ArrayList<>();
      Runnable arm = () -> arms.add(sequence(code, random.nextInt(3), depth - 1));
      code.when(test.code(), arm, arm);
      return state -> arms.get(test.plain().test(state) ? 0 : 1).applyAsInt(state);
    } else if (choice >= 4 && !labels.isEmpty()) {
      int target = random.nextInt(labels.size());
      Test test =
          random.nextInt(4) == 0 ? new Test(code.constant(true), state -> true) : test(code);
      code.when(test.code(), labels.get(target)::exit);
      return state -> test.plain().test(state) ? target : ONWARD;
    }
    Quantity value = quantity(code, 2);
    if (choice == 0 && code.kind() == StageKind.EACH) {
      double call = additions++;
      code.add(Map.of(Field.X, value.code()));
      return onward(s -> s.births.add(List.of(s.id, call, value.plain().applyAsDouble(s))));
    }
    int place = random.nextInt(FIELDS.size() + VARIABLES);
    if (place < FIELDS.size()) {
      code.p().set(FIELDS.get(place), value.code());
    } else {
      variables.get(place - FIELDS.size()).set(value.code());
    }
    return onward(state -> state.values[place] = value.plain().applyAsDouble(state));
  }

  private static ToIntFunction<State> onward(Consumer<State> action) {
    return state -> {
      action.accept(state);
      return ONWARD;
    };
  }

  /** A block, or a loop of up to three rounds. */
  private ToIntFunction<State> region(Code code, int depth, boolean repeats) {
    int level = labels.size();
    List<ToIntFunction<State>> body = new ArrayList<>();
    Code.Variable left =
        code.variable(code.p().get(Field.ID).apply(Operator.REMAINDER, code.constant(4)));
    Consumer<Code.Label> record =
        label -> {
          labels.add(label);
          if (repeats) {
            code.when(left.get().le(0), label::exit);
            left.set(left.get().sub(1));
          }
          body.add(sequence(code, 3, depth - 1));
          labels.removeLast();
        };
    if (repeats) {
      code.loop(record);
    } else {
      code.block(record);
    }
    return state -> {
      int jump = ONWARD;
      for (int round = 0; round < (repeats ? state.id % 4 : 1) && jump == ONWARD; round++) {
        jump = body.getFirst().applyAsInt(state);
      }
      return jump == level ? ONWARD : jump;
    };
  }

  private Test test(Code code) {
    Quantity a = quantity(code, 1);
    Quantity b = quantity(code, 0);
    return random.nextBoolean()
        ? new Test(
            a.code().lt(b.code()), s -> a.plain().applyAsDouble(s) < b.plain().applyAsDouble(s))
        : new Test(
            a.code().le(b.code()).toNumber().eq(0),
            s -> !(a.plain().applyAsDouble(s) <= b.plain().applyAsDouble(s)));
  }

  private Quantity quantity(Code code, int depth) {
    if (depth > 0) {
      Operator operator = EXACT.get(random.nextInt(EXACT.size()));
      Quantity a = quantity(code, random.nextInt(depth));
      Quantity b =
          operator.operands() == 2 ? quantity(code, depth - 1) : new Quantity(a.code(), s -> 0);
      return new Quantity(
          operator.operands() == 2 ? a.code().apply(operator, b.code()) : a.code().apply(operator),
          s -> Operators.apply(operator, a.plain().applyAsDouble(s), b.plain().applyAsDouble(s)));
    }
    double constant = random.nextInt(-2, 5) / 2.0;
    int place = random.nextInt(3);
    return switch (random.nextInt(code.kind().isPair() ? 12 : 10)) {
      case 0 -> new Quantity(code.constant(constant), state -> constant);
      case 1 -> new Quantity(code.uniform(() -> constant), state -> constant);
      case 2 -> new Quantity(code.random(), state -> Draws.uniform(state.stream, state.draws++));
      case 3 ->
          new Quantity(
              code.table(() -> TABLE)
                  .at(code.p().get(Field.ID).apply(Operator.BIT_AND, code.constant(3))),
              state -> TABLE[(int) state.id & 3]);
      case 4, 5 -> new Quantity(variables.get(place).get(), s -> s.values[FIELDS.size() + place]);
      case 10 -> new Quantity(code.r(), state -> state.r);
      case 11 -> new Quantity(code.q().get(Field.VX), state -> state.neighbour);
      default -> new Quantity(code.p().get(FIELDS.get(place)), state -> state.values[place]);
    };
  }
}
