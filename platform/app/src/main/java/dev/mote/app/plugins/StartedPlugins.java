package dev.mote.app.plugins;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Extensions;
import dev.mote.script.host.ScriptHost;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The plugins that work, kept in line with an engine's extensions. */
final class StartedPlugins implements AutoCloseable {
  private final Extensions extensions;
  private final ScriptHost host;
  private final Consumer<String> warnings;

  /** By id, each after those that it was started with. */
  private Map<String, PluginJar> jars = new LinkedHashMap<>();

  StartedPlugins(Extensions extensions, ScriptHost host, Consumer<String> warnings) {
    this.warnings = warnings;
    this.extensions = extensions;
    this.host = host;
  }

  Optional<PluginJar> find(String id) {
    return Optional.ofNullable(jars.get(id));
  }

  /** Those that need a plugin, directly or through others, in the order in which they started. */
  List<PluginJar> dependents(String id) {
    List<String> ids = new ArrayList<>(List.of(id));
    for (int i = 0; i < ids.size(); i++) {
      for (PluginJar jar : jars.values()) {
        if (jar.descriptor.needs(ids.get(i)) && !ids.contains(jar.id())) {
          ids.add(jar.id());
        }
      }
    }
    ids.removeFirst();
    return jars.values().stream().filter(jar -> ids.contains(jar.id())).toList();
  }

  /**
   * Starts a jar in place of any with its id, restarts the dependents on it, and then runs {@code
   * commit}. If any of that fails, the jar is closed and the old versions go on.
   */
  void put(PluginJar jar, Runnable commit) {
    replace(jar.id(), List.of(jar), commit);
  }

  /** Drops a plugin, and restarts without it those for which it is optional. */
  void remove(String id) {
    Optional<PluginJar> installed = find(id).filter(jar -> jar.origin == PluginOrigin.INSTALLED);
    replace(
        id,
        List.of(),
        () -> {
          extensions.remove(id);
          installed.ifPresent(jar -> tell(jar, PluginLifecycle::delete));
        });
  }

  private void replace(String id, List<PluginJar> successor, Runnable commit) {
    List<PluginJar> dependents = dependents(id);
    List<PluginJar> old =
        jars.values().stream()
            .filter(jar -> jar.id().equals(id) || dependents.contains(jar))
            .toList();
    Map<String, PluginJar> next = new LinkedHashMap<>(jars);
    next.values().removeAll(old);
    List<PluginJar> fresh = new ArrayList<>(successor);
    List<String> swapped = new ArrayList<>();
    String current = id;
    try {
      dependents.forEach(dependent -> fresh.add(PluginJar.open(dependent.copy, dependent.origin)));
      sortForStart(fresh);
      // The old ones may hold what the new ones want, such as a port.
      stop(old);
      for (PluginJar each : fresh) {
        current = each.id();
        each.start(next, host);
        next.put(current, each);
      }
      for (PluginJar each : fresh) {
        current = each.id();
        extensions.install(current, each.extensions());
        swapped.add(current);
      }
      current = id;
      commit.run();
    } catch (RuntimeException | Error failure) {
      stop(fresh);
      old.forEach(jar -> tell(jar, PluginLifecycle::start));
      swapped.forEach(each -> restore(each, failure));
      fresh.forEach(PluginJar::close);
      if (!current.equals(id) && failure instanceof MoteException refusal) {
        throw new MoteException(
            "it would break '" + current + "': " + refusal.describe(), null, failure);
      }
      throw failure;
    }
    old.forEach(PluginJar::close);
    jars = next;
    fresh.forEach(jar -> jar.warnings.forEach(text -> warn(jar, text)));
  }

  private static void sortForStart(List<PluginJar> jars) {
    for (int i = 0; i < jars.size(); i++) {
      List<JarDescriptor> waiting = jars.stream().skip(i).map(jar -> jar.descriptor).toList();
      JarDescriptor first =
          JarDescriptor.firstToStart(waiting)
              .orElseThrow(() ->
                  new MoteException("it and '" + waiting.getLast().id() + "' need each other"));
      jars.add(i, jars.remove(i + waiting.indexOf(first)));
    }
  }

  /** Stops each before those that it needs. */
  private void stop(List<PluginJar> started) {
    started.reversed().forEach(jar -> tell(jar, PluginLifecycle::stop));
  }

  /** A failure here must not keep the other plugins from being told. */
  private void tell(PluginJar jar, Consumer<PluginLifecycle> event) {
    try {
      jar.lifecycle().ifPresent(event);
    } catch (MoteException failure) {
      warn(jar, failure.describe());
    }
  }

  private void warn(PluginJar jar, String text) {
    warnings.accept("the plugin '" + jar.id() + "': " + text);
  }

  private void restore(String id, Throwable reason) {
    try {
      extensions.install(id, find(id).map(PluginJar::extensions).orElse(List.of()));
    } catch (MoteException failure) {
      // The new version is about to be closed, so its stages must not stay.
      reason.addSuppressed(failure);
      extensions.remove(id);
      extensions.install(id, find(id).map(PluginJar::extensions).orElse(List.of()));
    }
  }

  @Override
  public void close() {
    stop(List.copyOf(jars.values()));
    jars.values().forEach(PluginJar::close);
    jars.clear();
  }
}
