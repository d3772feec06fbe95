package dev.mote.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.World;
import dev.mote.kernel.Kernel;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingTest {
  @Test
  void theManualsExampleRunsWithOnlyTheThreeModules(@TempDir Path folder) throws Exception {
    Matcher example =
        Pattern.compile("(?s)Game.java -->\n```java\n(.*?)```")
            .matcher(Files.readString(Path.of("../../docs/plugins.md")));
    assertThat(example.find()).isTrue();
    Path source = Files.writeString(folder.resolve("Game.java"), example.group(1));
    List<String> modules = new ArrayList<>();
    // Only the jar has the library that core carries.
    try (var jars = Files.newDirectoryStream(Path.of("target"), "mote-core-*[0-9T].jar")) {
      jars.forEach(jar -> modules.add(jar.toString()));
    }
    for (Class<?> member : List.of(World.class, Kernel.class)) {
      modules.add(
          Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process game =
        new ProcessBuilder(java, "-cp", String.join(File.pathSeparator, modules), source.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(game.getInputStream().readAllBytes(), UTF_8);

    assertThat(game.waitFor()).as(output).isZero();
    Matcher counts =
        Pattern.compile("near the flag: (\\d+), then (\\d+)\\Rshot unit \\d+").matcher(output);
    assertThat(counts.find()).as(output).isTrue();
    assertThat(Integer.parseInt(counts.group(2)))
        .isGreaterThan(2 * Integer.parseInt(counts.group(1)));
  }
}
