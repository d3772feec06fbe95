package dev.mote.script.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.core.Mote;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** A real engine and host, with what they print and warn kept for a test to read. */
public final class ScriptFixture implements AutoCloseable {
  public final List<String> warnings = new ArrayList<>();
  public final Engine engine;
  public final ScriptHost host;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  public ScriptFixture() {
    this(Engine.Mode.VECTOR);
  }

  public ScriptFixture(Engine.Mode mode) {
    engine = Mote.engine(Engine.Settings.defaults().withMode(mode).withWarnings(warnings::add));
    host = new ScriptHost(engine, new PrintStream(printed, true, UTF_8));
  }

  /** Evaluates code as test.js, and gives what it printed. */
  public String run(String code) {
    host.evaluate("test.js", code);
    return printed();
  }

  /** What was printed since the last time of asking. */
  public String printed() {
    String text = printed.toString(UTF_8).replace(System.lineSeparator(), "\n").strip();
    printed.reset();
    return text;
  }

  /** Evaluates code, and checks what the expression then prints as. */
  public void check(String code, String expression, String expected) {
    run(code);
    assertThat(run("print(" + expression + ")")).as(expression).isEqualTo(expected);
  }

  /** The error, led by its place, with which code must fail. */
  public String error(String code) {
    MoteException error = catchThrowableOfType(MoteException.class, () -> run(code));
    assertThat(error).as("the error of " + code).isNotNull();
    return error.describe();
  }

  @Override
  public void close() {
    host.close();
    engine.close();
  }
}
