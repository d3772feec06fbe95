package dev.mote.app.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jars that are written as PF4J's guide says. */
class Pf4jJarsTest {
  private static final String CODE =
      """
      package tide;
      import dev.mote.api.World;
      import dev.mote.api.plugin.Behaviour;
      import dev.mote.api.plugin.Options;
      import java.nio.file.Files;
      import java.nio.file.Path;
      import java.nio.file.StandardOpenOption;
      import org.pf4j.Extension;
      import org.pf4j.ExtensionPoint;
      import org.pf4j.Plugin;
      import org.pf4j.PluginWrapper;

      public class Tide extends Plugin {
        String label() { return "plain"; }
        @Override public void start() { log.info("rising"); note("start"); }
        @Override public void stop() { note("stop"); }
        @Override public void delete() { note("delete"); }

        void note(String event) {
          if (Thread.currentThread().getContextClassLoader() != Tide.class.getClassLoader()) {
            throw new IllegalStateException("another context class loader");
          }
          if (label().endsWith("no" + event)) throw new IllegalStateException("stuck");
          try {
            Files.writeString(Path.of("EVENTS"), event + " " + label() + "\\n", StandardOpenOption.APPEND);
          } catch (java.io.IOException failure) { throw new RuntimeException(failure); }
        }

        public static class Wrapped extends Tide {
          private final PluginWrapper given;
          public Wrapped(PluginWrapper wrapper) { given = wrapper; }
          String label() { return given.getDescriptor().getVersion(); }
        }

        @Extension
        public static class Flood implements Behaviour, ExtensionPoint {
          public String name() { return "flood"; }
          public Object apply(World world, Options options) { return "high"; }
        }

        @Extension(plugins = "moon")
        public static class Spring extends Flood {
          public String name() { return "spring"; }
        }

        @Extension
        public static class ForAnotherProgram implements ExtensionPoint {}
      }
      """;

  @TempDir static Path scratch;
  private static Path events;
  private static Jar classes;

  @TempDir Path folder;

  @BeforeAll
  static void build() throws IOException {
    events = scratch.resolve("events");
    classes = new Jar(scratch).forPf4j("Tide", CODE.replace("EVENTS", events.toString()));
  }

  @BeforeEach
  void forgetEvents() throws IOException {
    Files.writeString(events, "");
  }

  private static List<String> events() throws IOException {
    return Files.readAllLines(events);
  }

  private static Path wrapped(String version) throws IOException {
    return new Jar(scratch, "tide", version)
        .with("Plugin-Class", "tide.Tide$Wrapped")
        .with("Plugin-Dependencies", "moon?")
        .holding(classes)
        .write();
  }

  @Test
  void theDescriptorMayBeInPluginProperties() throws IOException {
    String properties = "plugin.id=tide\nplugin.version=0.0.1\nplugin.class=tide.Tide\n";
    Path jar = new Jar(scratch).holding(classes).file("plugin.properties", properties).write();
    try (Host host = new Host(folder, jar)) {
      assertThat(host.use("flood")).isEqualTo("high");
      assertThat(host.warnings).isEmpty();
    }
    assertThat(events()).containsExactly("start plain", "stop plain");
  }

  @Test
  void theOldVersionStopsBeforeTheNewOneStartsAndStartsAgainIfThatFails() throws IOException {
    try (Host host = new Host(folder)) {
      host.plugins.install(wrapped("1"));
      host.plugins.install(wrapped("2"));
      assertThatThrownBy(() -> host.plugins.install(wrapped("3-nostart")))
          .hasMessageContainingAll("Wrapped threw at start", "stuck");
      assertThat(host.use("flood")).isEqualTo("high");
      host.plugins.remove("tide");
    }
    assertThat(events())
        .containsExactly("start 1", "stop 1", "start 2", "stop 2", "start 2", "stop 2", "delete 2");
  }

  @Test
  void aFailureToStopIsAWarning() throws IOException {
    try (Host host = new Host(folder, wrapped("1-nostop"))) {
      host.plugins.remove("tide");
      assertThat(host.working()).isEmpty();
      assertThat(host.warnings).singleElement().asString().contains("threw at stop", "stuck");
    }
  }

  @Test
  void anExtensionThatNamesOtherPluginsComesWithThem() throws IOException {
    try (Host host = new Host(folder)) {
      assertThat(host.plugins.install(wrapped("1")).provides()).containsExactly("behaviour flood");
      host.plugins.install(new Jar(scratch, "moon", "1").write());
      assertThat(host.use("spring")).isEqualTo("high");
    }
  }
}
