package dev.mote.app.plugins;

import dev.mote.api.Engine;
import dev.mote.api.Interruption;
import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.script.host.ScriptHost;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The plugins of one engine. Use it on the engine's thread, between steps. */
public final class Plugins implements AutoCloseable {
  /**
   * One jar that was found.
   *
   * @param id the file's name, if the jar has no usable descriptor
   * @param origin "bundled", "installed" or "for this run"
   * @param provides its extensions, such as "behaviour wind"
   * @param warnings what is wrong with it, though it works
   * @param problem why it is not working, if it is not
   */
  public record Info(
      String id,
      String version,
      String origin,
      String description,
      List<String> provides,
      List<String> warnings,
      @Nullable String problem) {
    /** What a working plugin gives, as one line. */
    public String summary() {
      return provides.isEmpty() ? GIVES_NOTHING : String.join(", ", provides);
    }
  }

  private static final String GIVES_NOTHING =
      "gives nothing: META-INF/services, META-INF/extensions.idx and META-INF/mote/behaviours"
          + " name no behaviour, integrator, format or command";

  /** A jar on disk. It is the running one of its id unless it has a problem. */
  private record Found(
      Path file,
      PluginOrigin origin,
      @Nullable JarDescriptor descriptor,
      @Nullable String problem) {
    String id() {
      return descriptor != null
          ? descriptor.id()
          : String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.jar$", "");
    }

    boolean works() {
      return problem == null;
    }

    Found with(@Nullable String newProblem) {
      return new Found(file, origin, descriptor, newProblem);
    }
  }

  private final PluginFolder folder;
  private final StartedPlugins running;
  private final List<Found> found = new ArrayList<>();

  private Plugins(PluginFolder folder, StartedPlugins running) {
    this.folder = folder;
    this.running = running;
  }

  /** Starts every plugin that can be started, and warns of each other one. */
  public static Plugins open(PluginSources sources, Engine engine, ScriptHost host) {
    Consumer<String> warnings = engine.settings().warnings();
    Plugins plugins =
        new Plugins(
            new PluginFolder(sources.installed()),
            new StartedPlugins(engine.extensions(), host, warnings));
    List<Found> waiting = new ArrayList<>();
    waiting.addAll(scan(new PluginFolder(sources.bundled()), PluginOrigin.BUNDLED, warnings));
    List<Found> given =
        sources.forThisRun().stream()
            .distinct()
            .map(jar -> read(jar, PluginOrigin.THIS_RUN))
            .toList();
    waiting.addAll(given);
    scan(plugins.folder, PluginOrigin.INSTALLED, warnings).stream()
        .filter(jar -> given.stream().noneMatch(other -> other.id().equals(jar.id())))
        .forEach(waiting::add);
    try {
      plugins.startAll(waiting);
    } catch (RuntimeException | Error failure) {
      plugins.close();
      throw failure;
    }
    for (Found jar : plugins.found) {
      if (!jar.works()) {
        warnings.accept("the plugin " + jar.file() + " is not loaded: " + jar.problem());
      } else if (jar.origin() == PluginOrigin.THIS_RUN
          && plugins.info(jar).provides().isEmpty()
          && plugins.running.dependents(jar.id()).isEmpty()) {
        warnings.accept("the plugin " + jar.file() + " " + GIVES_NOTHING);
      }
    }
    return plugins;
  }

  /** Of two jars with one id, the one that an install wrote comes first, and so wins. */
  private static List<Found> scan(
      PluginFolder folder, PluginOrigin origin, Consumer<String> warnings) {
    try {
      return folder.jars().stream()
          .map(jar -> read(jar, origin))
          .sorted(Comparator.comparing(jar -> !jar.file().endsWith(jar.id() + ".jar")))
          .toList();
    } catch (MoteException unreadable) {
      warnings.accept(unreadable.describe());
      return List.of();
    }
  }

  private static Found read(Path file, PluginOrigin origin) {
    try {
      JarDescriptor descriptor = JarDescriptor.read(file);
      if (origin == PluginOrigin.THIS_RUN) {
        descriptor.requireNumberedVersion();
      }
      return new Found(file, origin, descriptor, null);
    } catch (MoteException refusal) {
      return new Found(file, origin, null, refusal.describe());
    }
  }

  /** Starts each after those that it needs. */
  private void startAll(List<Found> jars) {
    List<Found> waiting = new ArrayList<>(jars);
    jars.stream().filter(jar -> jar.descriptor() == null).forEach(found::add);
    waiting.removeIf(jar -> jar.descriptor() == null);
    while (!waiting.isEmpty()) {
      List<JarDescriptor> descriptors =
          waiting.stream().map(jar -> Objects.requireNonNull(jar.descriptor())).toList();
      Optional<JarDescriptor> ready = JarDescriptor.firstToStart(descriptors);
      if (ready.isEmpty()) {
        String problem = "its dependencies go round in a circle, among " + names(waiting);
        waiting.forEach(jar -> found.add(jar.with(problem)));
        return;
      }
      found.add(start(waiting.remove(descriptors.indexOf(ready.get()))));
    }
  }

  private Found start(Found jar) {
    if (jar.descriptor() == null) {
      return jar;
    }
    try {
      working(jar.id()).ifPresent(Plugins::refuseDuplicate);
      running.put(openAs(jar.id(), jar.file(), jar.origin()), () -> {});
      return jar.with(null);
    } catch (Interruption interruption) {
      throw interruption;
    } catch (MoteException refusal) {
      return jar.with(refusal.describe());
    }
  }

  private static PluginJar openAs(String id, Path file, PluginOrigin origin) {
    PluginJar jar = PluginJar.open(file, origin);
    if (!jar.id().equals(id)) {
      jar.close();
      throw new MoteException("its id is now '" + jar.id() + "'; install it as a new plugin");
    }
    return jar;
  }

  private static void refuseDuplicate(Found holder) {
    throw new MoteException(
        "duplicate id: '%s' is taken by %s (%s)"
            .formatted(holder.id(), holder.file().getFileName(), holder.origin().words));
  }

  /** A change may have brought what others lacked, or freed a name that they want. */
  private void retry() {
    List<Found> broken = found.stream().filter(jar -> !jar.works()).toList();
    found.removeAll(broken);
    startAll(broken);
  }

  /** Every jar that was found, in order of id. */
  public List<Info> list() {
    return found.stream().sorted(Comparator.comparing(Found::id)).map(this::info).toList();
  }

  private Info info(Found jar) {
    JarDescriptor descriptor = jar.descriptor();
    Optional<PluginJar> started = running.find(jar.id()).filter(_ -> jar.works());
    return new Info(
        jar.id(),
        descriptor == null ? "?" : descriptor.version(),
        jar.origin().words,
        descriptor == null ? "" : descriptor.description(),
        started.map(PluginJar::provides).orElse(List.of()),
        started.map(one -> List.copyOf(one.warnings)).orElse(List.of()),
        jar.problem());
  }

  /** Starts a jar and keeps it for later sessions. If it fails, any older version goes on. */
  public Info install(Path jar) {
    return explaining(
        "cannot install " + jar, () -> install(PluginJar.open(jar, PluginOrigin.INSTALLED), jar));
  }

  private Info install(PluginJar jar, Path source) {
    Path target = folder.jarFor(jar.id());
    List<Found> replaced = new ArrayList<>();
    try {
      jar.descriptor.requireNumberedVersion();
      for (Found other : found) {
        boolean same = other.id().equals(jar.id());
        // Some file systems do not tell Wind.jar from wind.jar.
        boolean inTheWay = other.file().toString().equalsIgnoreCase(target.toString());
        if (same ? other.origin() == PluginOrigin.BUNDLED : inTheWay) {
          refuseDuplicate(other);
        } else if (same) {
          replaced.add(other);
        }
      }
    } catch (MoteException refusal) {
      jar.close();
      throw refusal;
    }
    running.put(jar, () -> folder.store(jar.copy, target, source));
    Info info = replace(replaced, new Found(target, PluginOrigin.INSTALLED, jar.descriptor, null));
    replaced.stream()
        .filter(old -> old.origin() == PluginOrigin.INSTALLED && !old.file().equals(target))
        .forEach(old -> folder.delete(old.file()));
    return info;
  }

  /**
   * Starts a plugin and its dependents afresh: from the jar that it was installed from if that has
   * changed, or else from its own. If that fails, the running version goes on.
   */
  public Info reload(String id) {
    Found old = named(id);
    Optional<Path> source =
        old.origin() == PluginOrigin.INSTALLED
            ? folder.changedSource(old.file())
            : Optional.empty();
    Path file = source.orElse(old.file());
    return explaining(
        "cannot reload '" + id + "' from " + file,
        () -> {
          if (old.descriptor() == null && source.isEmpty()) {
            return reloadUnreadable(old);
          }
          PluginJar jar = openAs(id, file, old.origin());
          if (source.isPresent()) {
            return install(jar, file);
          }
          running.put(jar, () -> {});
          return replace(List.of(old), new Found(file, old.origin(), jar.descriptor, null));
        });
  }

  /** Its id is not known until its descriptor can be read. */
  private Info reloadUnreadable(Found old) {
    Found jar = start(read(old.file(), old.origin()));
    String problem = jar.problem();
    if (problem != null) {
      throw new MoteException(problem);
    }
    return replace(List.of(old), jar);
  }

  private Info replace(List<Found> old, Found jar) {
    found.removeAll(old);
    found.add(jar);
    retry();
    return info(jar);
  }

  /** Drops a plugin with its stages, and deletes it if it was installed. */
  public void remove(String id) {
    Found first = named(id);
    List<Found> removed =
        found.stream()
            .filter(jar -> jar.id().equals(id) && jar.origin() != PluginOrigin.BUNDLED)
            .toList();
    if (removed.isEmpty()) {
      throw new MoteException("cannot remove '" + id + "': it is bundled with mote");
    }
    if (first.works() && removed.contains(first)) {
      List<Found> dependents =
          running.dependents(id).stream()
              .filter(jar -> jar.descriptor.requires(id))
              .map(jar -> named(jar.id()))
              .toList();
      if (!dependents.isEmpty()) {
        throw new MoteException("cannot remove '" + id + "': it is needed by " + names(dependents));
      }
      explaining(
          "cannot remove '" + id + "'",
          () -> {
            running.remove(id);
            return info(first);
          });
      found.remove(first);
    }
    for (Found jar : removed) {
      if (jar.origin() == PluginOrigin.INSTALLED) {
        folder.delete(jar.file());
      }
      found.remove(jar);
    }
    retry();
  }

  private Optional<Found> working(String id) {
    return found.stream().filter(jar -> jar.works() && jar.id().equals(id)).findFirst();
  }

  private Found named(String id) {
    return working(id)
        .or(() -> found.stream().filter(jar -> jar.id().equals(id)).findFirst())
        .orElseThrow(() -> Names.unknown("plugin", id, found.stream().map(Found::id).toList()));
  }

  private static String names(List<Found> jars) {
    return jars.stream().map(jar -> "'" + jar.id() + "'").collect(Collectors.joining(", "));
  }

  private static Info explaining(String what, Supplier<Info> change) {
    try {
      return change.get();
    } catch (Interruption interruption) {
      throw interruption;
    } catch (MoteException refusal) {
      throw new MoteException(what + ": " + refusal.describe(), null, refusal);
    }
  }

  /**
   * Stops the plugins, closes the class loaders and deletes the copies. The engine must step no
   * more.
   */
  @Override
  public void close() {
    running.close();
  }
}
