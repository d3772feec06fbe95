package dev.mote.script.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.mote.api.Callback;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Rule;
import dev.mote.api.Stage;
import dev.mote.api.World;
import dev.mote.api.expr.Formula;
import dev.mote.core.Mote;
import dev.mote.kernel.cpu.ForcedVector;
import dev.mote.kernel.cpu.PairMode;
import dev.mote.script.host.ScriptHost;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

/** Runs each script interpreted, as scalar code and as vector code, and compares the worlds. */
final class Twins {
  /** Shared by the tests, since a JavaScript context is slow to start. */
  static final Twins SHARED = new Twins();

  /** A count of particles whose set-up is compiled. */
  private static final int MANY = 5000;

  /** A number N of particles, with the added fields a, b and c. */
  private static final String SCENE =
      """
      world({ size: [6, 5], edges: ['wrap', 'open'], dt: 0.125 });
      field('a'); field('b'); field('c');
      add(N, (p, i) => {
        p.x = i * 1.625 % 6; p.y = i * 2.375 % 5.5; p.vx = i % 4 - 1.5; p.vy = 2 - i % 5;
        p.type = i % 3; p.mass = 1 + i % 2;
      });
      """;

  private final List<String> warnings = new ArrayList<>();
  private final Engine compiled = engine(Engine.Mode.VECTOR, warnings);
  private final Engine interpreted = engine(Engine.Mode.INTERPRET, new ArrayList<>());
  private final Engine scalar = engine(Engine.Mode.SCALAR, new ArrayList<>());
  private final ScriptHost scalarHost = host(scalar);
  private final ScriptHost compiledHost = host(watch(Engine.class, compiled));
  private final ScriptHost interpretedHost = host(interpreted);
  private final Map<Rule.Scripted, Rule> terms = new HashMap<>();
  private int interpretedCalls;
  private int builds;
  private PairMode way = PairMode.SHARED;
  private long particleCalls;
  private long pairCalls;

  private static Engine engine(Engine.Mode mode, List<String> warnings) {
    return Mote.engine(
        Engine.Settings.defaults().withThreads(1).withMode(mode).withWarnings(warnings::add));
  }

  private static ScriptHost host(Engine engine) {
    return new ScriptHost(engine, new PrintStream(OutputStream.nullOutputStream()));
  }

  /** Starts afresh with eleven particles, an awkward number for any lane width. */
  Twins fresh() {
    return fresh(11, PairMode.SHARED);
  }

  /**
   * Starts the scene afresh on all sides. Vector code will take its neighbours in the given way.
   */
  Twins fresh(int count, PairMode way) {
    for (ScriptHost host : List.of(interpretedHost, scalarHost, compiledHost)) {
      host.evaluate("scene.js", SCENE.replace("N", Integer.toString(count)));
    }
    this.way = way;
    warnings.clear();
    interpretedCalls = 0;
    builds = 0;
    return this;
  }

  /** Runs a script on all sides, which must end alike. Gives their error, if they have one. */
  Optional<String> attempt(String script) {
    Optional<String> expected = outcome(interpretedHost, script);
    assertThat(outcome(scalarHost, script)).as(script).isEqualTo(expected);
    try (ForcedVector forced = ForcedVector.open(way)) {
      assertThat(outcome(compiledHost, script)).as(script).isEqualTo(expected);
      particleCalls = forced.particleCalls();
      pairCalls = forced.pairCalls();
    }
    World reference = interpreted.world().orElseThrow();
    World world = compiled.world().orElseThrow();
    for (Field field : reference.fields()) {
      double[] want = reference.column(field);
      double[] got = world.column(field);
      assertThat(got).as(script).hasSameSizeAs(want);
      assertArrayEquals(
          scalar.world().orElseThrow().column(field),
          got,
          () -> "scalar and " + way + " vector code differ in " + field.name() + ", in\n" + script);
      for (int i = 0; i < want.length; i++) {
        if (!agree(got[i], want[i])) {
          throw new AssertionError(
              field.name() + "[" + i + "] is " + got[i] + ", not " + want[i] + ", in\n" + script);
        }
      }
    }
    return expected;
  }

  private static boolean agree(double got, double want) {
    return Double.isFinite(want)
        ? Math.abs(got - want) <= 1e-12 * Math.max(1, Math.abs(want))
        : Double.compare(got, want) == 0;
  }

  private static Optional<String> outcome(ScriptHost host, String script) {
    try {
      host.evaluate("test.js", script);
      return Optional.empty();
    } catch (MoteException error) {
      return Optional.of(error.describe());
    }
  }

  /** Runs a script that must succeed, with kernels alone doing the callbacks' work. */
  void runCompiled(String script) {
    runWithoutInterpreter(script);
    assertThat(particleCalls + pairCalls).as("vector calls in\n%s", script).isPositive();
  }

  /** The same for a script that may run no vector code, or none in the chosen way. */
  void runWithoutInterpreter(String script) {
    assertThat(attempt(script)).as(script).isEmpty();
    assertThat(warnings).as(script).isEmpty();
    assertThat(builds).as("builds of\n%s", script).isPositive();
    assertThat(interpretedCalls).as("interpreted calls in\n%s", script).isZero();
  }

  Stage.Runs runs(String stage) {
    return compiled.world().orElseThrow().stage(stage).runs();
  }

  double[] column(String field) {
    World world = compiled.world().orElseThrow();
    return world.column(world.field(field));
  }

  List<String> warnings() {
    return warnings;
  }

  /** The last script's calls of vector code that took its neighbours in the chosen way. */
  long pairCalls() {
    return pairCalls;
  }

  int builds() {
    return builds;
  }

  int interpretedCalls() {
    return interpretedCalls;
  }

  /** Wraps an engine or world, to count what a stage's {@code runs} does not show. */
  private <T> T watch(Class<T> type, T real) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("equals")) {
            return arguments[0] instanceof World other && other.hashCode() == real.hashCode();
          }
          if (method.getName().equals("define") && arguments[1] instanceof Rule.Scripted rule) {
            arguments[1] = counted(rule);
          }
          if (method.getName().equals("total") && arguments[0] instanceof Rule.Scripted rule) {
            arguments[0] = terms.computeIfAbsent(rule, this::counted);
          }
          if (method.getName().equals("add")
              && arguments.length == 3
              && (long) arguments[0] >= MANY) {
            arguments[2] = countedSetUp(arguments[2]);
          }
          try {
            return switch (method.invoke(real, arguments)) {
              case World world -> watch(World.class, world);
              case Optional<?> found when found.orElse(null) instanceof World world ->
                  Optional.of(watch(World.class, world));
              case null -> null;
              case Object other -> other;
            };
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @SuppressWarnings("unchecked") // It is an argument of World.add.
  private ObjIntConsumer<Particle> countedSetUp(Object setUp) {
    return (particle, index) -> {
      interpretedCalls++;
      ((ObjIntConsumer<Particle>) setUp).accept(particle, index);
    };
  }

  private Rule counted(Rule.Scripted rule) {
    if (!(rule instanceof Rule.Scripted(Formula formula, Callback callback))) {
      return rule;
    }
    return new Rule.Scripted(
        code -> {
          builds++;
          formula.build(code);
        },
        visit -> {
          interpretedCalls++;
          return callback.call(visit);
        });
  }
}
