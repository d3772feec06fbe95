package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A shell in a folder, where {@code mote} starts a JVM with the launcher's own flags. */
record Shell(Path folder) {
  record Result(int status, String out, String err) {}

  private static final String MOTE =
      """
      . "$launcher/jvm.sh"
      mote() (exec_java -XX:TieredStopAtLevel=1 --add-modules=jdk.incubator.vector \
          "-Dmote.bundled=$BUNDLED" dev.mote.app.Main "$@")
      """;

  void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  Result run(String commands) throws IOException, InterruptedException {
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    // In a file, so that the commands need not survive this JVM's encoding of arguments.
    write("commands.sh", MOTE + commands);
    var builder = new ProcessBuilder("sh", "commands.sh").directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.matches("LANG.*|LC_.*"));
    builder
        .environment()
        .putAll(
            Map.of(
                "jdk", System.getProperty("java.home"),
                "CLASSPATH", System.getProperty("java.class.path"),
                "launcher", Path.of("src/main/launcher").toAbsolutePath().toString(),
                "BUNDLED", Path.of("target/bundled").toAbsolutePath().toString()));
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      process.getOutputStream().close();
      assertThat(process.waitFor(1, TimeUnit.MINUTES)).as("the end of %s", commands).isTrue();
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    // The launcher's way of loading the vector module, which needs a jar, prints no such line.
    String errors = Files.readString(err).replaceAll("WARNING: Using incubator.*\n", "");
    return new Result(process.exitValue(), Files.readString(out), errors);
  }
}
