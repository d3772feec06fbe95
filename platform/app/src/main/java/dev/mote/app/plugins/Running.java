package dev.mote.app.plugins;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Extensions;
import dev.mote.script.ScriptHost;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The plugins that work, kept in line with an engine's extensions. */
final class Running implements AutoCloseable {
  private final Extensions extensions;
  private final ScriptHost host;

  /** By id, each after those that it was started with. */
  private Map<String, PluginJar> jars = new LinkedHashMap<>();

  Running(Extensions extensions, ScriptHost host) {
    this.extensions = extensions;
    this.host = host;
  }

  Optional<PluginJar> find(String id) {
    return Optional.ofNullable(jars.get(id));
  }

  /** Those that need a plugin, directly or through others. */
  List<PluginJar> dependents(String id) {
    List<PluginJar> found = new ArrayList<>();
    for (PluginJar jar : jars.values()) {
      if (!jar.id().equals(id)
          && (jar.descriptor.needs(id)
              || found.stream().anyMatch(other -> jar.descriptor.needs(other.id())))) {
        found.add(jar);
      }
    }
    return found;
  }

  /**
   * Starts a jar in place of any with its id, restarts the dependents on it, and then runs {@code
   * commit}. If any of that fails, the jar is closed and the old versions go on.
   */
  void put(PluginJar jar, Runnable commit) {
    List<PluginJar> dependents = dependents(jar.id());
    Map<String, PluginJar> next = new LinkedHashMap<>(jars);
    next.remove(jar.id());
    dependents.forEach(dependent -> next.remove(dependent.id()));
    List<PluginJar> fresh = new ArrayList<>(List.of(jar));
    List<String> swapped = new ArrayList<>();
    PluginJar current = jar;
    try {
      for (PluginJar dependent : dependents) {
        if (jar.descriptor.needs(dependent.id())) {
          throw new MoteException("it and '" + dependent.id() + "' need each other");
        }
        fresh.add(PluginJar.open(dependent.copy, dependent.origin));
      }
      for (PluginJar each : fresh) {
        current = each;
        each.start(next, host);
        next.put(each.id(), each);
      }
      for (PluginJar each : fresh) {
        current = each;
        extensions.install(each.id(), each.extensions());
        swapped.add(each.id());
      }
      current = jar;
      commit.run();
    } catch (RuntimeException | Error failure) {
      swapped.forEach(id -> restore(id, failure));
      fresh.forEach(PluginJar::close);
      if (!current.equals(jar) && failure instanceof MoteException refusal) {
        throw new MoteException(
            "it would break '" + current.id() + "': " + refusal.describe(), null, failure);
      }
      throw failure;
    }
    fresh.forEach(each -> find(each.id()).ifPresent(PluginJar::close));
    jars = next;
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

  void remove(String id) {
    extensions.remove(id);
    find(id).ifPresent(PluginJar::close);
    jars.remove(id);
  }

  @Override
  public void close() {
    jars.values().forEach(PluginJar::close);
    jars.clear();
  }
}
