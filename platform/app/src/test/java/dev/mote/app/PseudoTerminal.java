package dev.mote.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** mote in a process of its own, on a real pseudo-terminal from util-linux's script. */
final class PseudoTerminal implements AutoCloseable {
  private static final Path SCRIPT = Path.of("/usr/bin/script");
  private static final Pattern ESCAPES = Pattern.compile("\033(\\[[0-9;?]*[A-Za-z]|[=>78])");

  /** A test that runs as a background job would otherwise pass on its deafness to Ctrl-C. */
  private static final String COMMAND =
      "stty cols 100 rows 30; exec env --default-signal=INT \"$JAVA\" -XX:TieredStopAtLevel=1"
          + " -XX:+UseSerialGC --add-modules=jdk.incubator.vector"
          + " --enable-native-access=ALL-UNNAMED dev.mote.app.Main";

  private final Process process;

  PseudoTerminal(Path folder, Path home) throws IOException {
    assumeTrue(
        System.getProperty("os.name").equals("Linux") && Files.isExecutable(SCRIPT),
        "needs util-linux's script");
    ProcessBuilder builder =
        new ProcessBuilder(SCRIPT.toString(), "-qec", COMMAND, "/dev/null")
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "CLASSPATH", System.getProperty("java.class.path"),
                "MOTE_HOME", home.toString(),
                "SHELL", "/bin/sh",
                "TERM", "xterm-256color"));
    process = builder.start();
    // Ends a read that would wait for ever, which then fails with what the screen showed.
    CompletableFuture.delayedExecutor(40, TimeUnit.SECONDS).execute(process.toHandle()::destroy);
  }

  void type(String keys) throws IOException {
    process.getOutputStream().write(keys.getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Types a line, and reads on to its answer and the next prompt. */
  void enter(String line, String answer) throws IOException {
    type(line + "\r");
    await(answer);
    await("mote>");
  }

  /** Reads on to the end of the next such text, and fails if it never comes. */
  void await(String text) throws IOException {
    StringBuilder raw = new StringBuilder();
    String screen = "";
    while (!screen.contains(text)) {
      int next = process.getInputStream().read();
      if (next < 0) {
        throw new AssertionError("never saw '" + text + "' in:\n" + screen);
      }
      raw.append((char) next);
      if (next == text.charAt(text.length() - 1)) {
        screen = ESCAPES.matcher(raw).replaceAll("");
      }
    }
  }

  int exitStatus() {
    return process.onExit().join().exitValue();
  }

  @Override
  public void close() {
    process.destroy();
  }
}
