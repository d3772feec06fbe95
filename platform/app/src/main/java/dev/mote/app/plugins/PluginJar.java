package dev.mote.app.plugins;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Extension;
import dev.mote.script.host.ScriptHost;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pf4j.PluginDependency;
import org.pf4j.util.FileUtils;

/**
 * One version of a plugin. Its classes come from a private copy of the jar, so that the original
 * may be rebuilt or deleted at any time.
 */
final class PluginJar implements AutoCloseable {
  final PluginOrigin origin;
  final JarDescriptor descriptor;
  final Path copy;

  /** What was wrong at its start, but did not keep it from working. */
  final List<String> warnings = new ArrayList<>();

  private @Nullable JarLoader loader;
  private @Nullable PluginLifecycle lifecycle;
  private @Nullable JarContents contents;

  private PluginJar(PluginOrigin origin, JarDescriptor descriptor, Path copy) {
    this.origin = origin;
    this.descriptor = descriptor;
    this.copy = copy;
  }

  /** Reads the descriptor, and runs none of the plugin's code. */
  static PluginJar open(Path jar, PluginOrigin origin) {
    if (!Files.isRegularFile(jar)) {
      throw new MoteException(Files.exists(jar) ? "it is not a file" : "there is no such file");
    }
    // Bundled jars change no more than mote's own, so start-up is spared their copying.
    if (origin == PluginOrigin.BUNDLED) {
      return new PluginJar(origin, JarDescriptor.read(jar), jar);
    }
    Path copy = null;
    try {
      copy = Files.createTempFile("mote-plugin-", ".jar");
      try (OutputStream bytes = Files.newOutputStream(copy)) {
        Files.copy(jar, bytes);
      }
      return new PluginJar(origin, JarDescriptor.read(copy), copy);
    } catch (IOException failure) {
      FileUtils.optimisticDelete(copy);
      throw PluginFolder.refusal("it cannot be copied", failure);
    } catch (RuntimeException failure) {
      FileUtils.optimisticDelete(copy);
      throw failure;
    }
  }

  String id() {
    return descriptor.id();
  }

  /** Makes its extensions, with its dependencies taken from the started plugins given by id. */
  void start(Map<String, PluginJar> started, ScriptHost host) {
    descriptor.requireThisMote();
    descriptor.versionProblem().ifPresent(warnings::add);
    Map<String, JarLoader> dependencies = new HashMap<>();
    for (PluginDependency dependency : descriptor.dependencies()) {
      String needs = "it needs the plugin '" + dependency.getPluginId() + "'";
      PluginJar other = started.get(dependency.getPluginId());
      if (other != null) {
        String range = dependency.getPluginVersionSupport();
        String version = other.descriptor.version();
        if (!Versions.satisfies(version, range)) {
          throw new MoteException(needs + " in version " + range + ", not " + version);
        }
        dependencies.put(other.id(), Objects.requireNonNull(other.loader));
      } else if (!dependency.isOptional()) {
        throw new MoteException(needs + ", which is missing or not working");
      }
    }
    loader = new JarLoader(copy, descriptor, dependencies);
    if (descriptor.hasPluginClass()) {
      try {
        lifecycle = new PluginLifecycle(descriptor, copy, loader);
      } catch (MoteException unusable) {
        // The extensions need not depend on that class.
        warnings.add(unusable.describe());
      }
    }
    lifecycle().ifPresent(PluginLifecycle::start);
    contents = new JarContents(id(), copy, loader, started.keySet(), host);
    warnings.addAll(contents.skipped);
  }

  Optional<PluginLifecycle> lifecycle() {
    return Optional.ofNullable(lifecycle);
  }

  List<Extension> extensions() {
    return contents == null ? List.of() : contents.extensions();
  }

  List<String> provides() {
    return contents == null ? List.of() : contents.provides();
  }

  @Override
  public void close() {
    try {
      if (loader != null) {
        loader.close();
      }
    } catch (IOException _) {
      // The jar was only read, so nothing is lost.
    }
    loader = null;
    lifecycle = null;
    contents = null;
    if (origin != PluginOrigin.BUNDLED) {
      FileUtils.optimisticDelete(copy);
    }
  }
}
