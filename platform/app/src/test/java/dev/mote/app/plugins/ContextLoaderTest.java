package dev.mote.app.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.plugin.Command;
import dev.mote.io.FileStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextLoaderTest {
  /** Each {@code see} notes where it ran, and fails unless the jar's own service is found. */
  private static final String CODE =
      """
      import dev.mote.api.Engine;
      import dev.mote.api.Field;
      import dev.mote.api.Integrator;
      import dev.mote.api.MoteException;
      import dev.mote.api.Motion;
      import dev.mote.api.Rule;
      import dev.mote.api.StageKind;
      import dev.mote.api.StageSpec;
      import dev.mote.api.World;
      import dev.mote.api.plugin.Behaviour;
      import dev.mote.api.plugin.Command;
      import dev.mote.api.plugin.Destination;
      import dev.mote.api.plugin.Format;
      import dev.mote.api.plugin.Options;
      import dev.mote.api.plugin.Source;
      import java.util.ServiceLoader;
      import java.util.Set;
      import java.util.concurrent.ConcurrentSkipListSet;
      import java.util.concurrent.CountDownLatch;
      import java.util.concurrent.TimeUnit;
      import java.util.function.Consumer;
      import org.pf4j.ExtensionPoint;

      @org.pf4j.Extension
      public class Probe implements Behaviour, ExtensionPoint {
        public interface Service {}
        public static class Provider implements Service {}
        static final Set<String> SEEN = new ConcurrentSkipListSet<>();

        static double see(String place) {
          if (Thread.currentThread().getContextClassLoader() != Probe.class.getClassLoader()
              || SEEN.add(place) && ServiceLoader.load(Service.class).findFirst().isEmpty()) {
            throw new IllegalStateException("no service in " + place);
          }
          return 1;
        }

        public Probe() { see("constructor"); }
        public String name() { return "probe"; }

        public Object apply(World world, Options options) {
          see("apply");
          world.force("compiled", p -> p.add(Field.FX, p.code().uniform(() -> see("uniform"))));
          world.plain().force("plain", p -> see("plain"));
          world.define(
              StageSpec.of(StageKind.POTENTIAL, "law").withRange(() -> see("range") / 100),
              Rule.ofLaw((r, p, q) -> r.mul(p.code().uniform(() -> see("law")))));
          world.define(StageSpec.of(StageKind.FORCE, "columns"), new Rule.OverColumns(columns -> {
            // Two pieces wait for each other, so one of them is on a worker thread.
            CountDownLatch both = new CountDownLatch(2);
            columns.parallel((from, to) -> {
              see(Thread.currentThread().getName().startsWith("mote-worker") ? "worker" : "columns");
              both.countDown();
              try { both.await(1, TimeUnit.MINUTES); } catch (InterruptedException stop) {}
            });
          }));
          world.every("task", 1, () -> world.afterStep(() -> see("afterStep")));
          return (dev.mote.api.plugin.Callable) arguments -> see("callable");
        }

        @org.pf4j.Extension
        public static class Stepping implements Integrator, ExtensionPoint {
          public String name() { return "probe"; }
          public void advance(Motion motion) { motion.forces(); see("integrator"); }
        }

        @org.pf4j.Extension
        public static class Files implements Format.Reading, Format.Writing, Command, ExtensionPoint {
          public String name() { return "probe"; }
          public Format.Writer writer(Destination file) { return world -> file.text().write("" + see("writer")); }
          public Format.Reader reader(Source file) {
            return () -> { throw new MoteException("read " + see("reader")); };
          }
          public void run(Engine engine, String argument, Consumer<String> print) {
            see("command");
            SEEN.forEach(print);
          }
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void aPluginFindsItsOwnServicesWhereverItsCodeRuns() throws IOException {
    Path jar =
        new Jar(folder, "probe", "1")
            .forPf4j("Probe", CODE)
            .file("META-INF/services/Probe$Service", "Probe$Provider")
            .write();
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    List<String> seen = new ArrayList<>();
    try (Host host = new Host(folder, jar)) {
      assertThat(host.warnings).isEmpty();
      host.run("add(5000, p => { p.x = 10 * random(); p.y = 10 * random() }); move()");
      host.run("use('probe')(); step(); measure(); world.integrator = 'probe'; step()");
      FileStorage files = new FileStorage(host.engine);
      files.save(folder.resolve("a.probe"));
      assertThatThrownBy(() -> files.load(folder.resolve("a.probe"), 0))
          .hasMessageContaining("read 1");
      host.engine.extensions().named(Command.class, "probe").run(host.engine, "", seen::add);
    }
    assertThat(String.join(" ", seen))
        .isEqualTo(
            "afterStep apply callable columns command constructor integrator law plain range reader"
                + " uniform worker writer");
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
  }
}
