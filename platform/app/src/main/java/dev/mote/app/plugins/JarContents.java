package dev.mote.app.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Extension;
import dev.mote.script.ScriptHost;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.pf4j.processor.ExtensionStorage;

/** The extensions that one jar lists, started. Those of its dependencies are not among them. */
final class JarContents {
  private static final String SERVICES = "META-INF/services/";
  private static final String SCRIPTS = "META-INF/mote/behaviours/";

  /** By class or file, so that a class listed under two kinds is made once. */
  private final Map<String, Extension> extensions = new LinkedHashMap<>();

  private final List<String> provides = new ArrayList<>();

  JarContents(String id, Path jar, ClassLoader loader, ScriptHost host) {
    try (JarFile file = new JarFile(jar.toFile())) {
      for (JarEntry entry :
          file.stream().sorted(Comparator.comparing(JarEntry::getName)).toList()) {
        String path = entry.getName();
        if (path.startsWith(SERVICES + "dev.mote.api.")) {
          Set<String> classes = new LinkedHashSet<>();
          ExtensionStorage.read(new StringReader(text(file, entry)), classes);
          Class<?> kind = kind(path.substring(SERVICES.length()));
          classes.forEach(name -> start(kind, name, loader));
        } else if (path.startsWith(SCRIPTS) && path.endsWith(".js")) {
          String name = path.substring(SCRIPTS.length(), path.length() - ".js".length());
          add(
              Behaviour.class,
              path,
              host.behaviour(name, id + "/" + name + ".js", text(file, entry)));
        }
      }
    } catch (IOException | SecurityException damaged) {
      throw new MoteException("it is damaged: " + damaged.getMessage(), null, damaged);
    }
  }

  List<Extension> extensions() {
    return List.copyOf(extensions.values());
  }

  /** Such as "behaviour wind". */
  List<String> provides() {
    return provides.stream().sorted().toList();
  }

  private static String text(JarFile file, JarEntry entry) throws IOException {
    try (InputStream bytes = file.getInputStream(entry)) {
      return new String(bytes.readAllBytes(), UTF_8);
    }
  }

  private static Class<?> kind(String name) {
    try {
      Class<?> kind = Class.forName(name);
      if (List.of(kind.getInterfaces()).contains(Extension.class)) {
        return kind;
      }
    } catch (ClassNotFoundException _) {
      // Refused below, like any other name that is no extension point.
    }
    throw new MoteException("it lists services of " + name + ", which is no extension point here");
  }

  private void start(Class<?> kind, String name, ClassLoader loader) {
    try {
      Class<?> type = Class.forName(name, false, loader);
      if (!kind.isAssignableFrom(type)) {
        throw new MoteException("it does not implement " + kind.getName());
      }
      Extension made = extensions.get(name);
      add(kind, name, made != null ? made : (Extension) type.getConstructor().newInstance());
    } catch (Exception | Error failure) {
      throw new MoteException("its class " + name + " " + explain(failure), null, failure);
    }
  }

  /** Asks now for all that help and completion will, so that a throw there stops the start. */
  private void add(Class<?> kind, String key, Extension extension) {
    if (extension.help() == null) {
      throw new MoteException("its help is null");
    }
    if (extension instanceof Behaviour behaviour) {
      var _ = List.copyOf(behaviour.options());
    }
    provides.add(kind.getSimpleName().toLowerCase(Locale.ROOT) + " " + extension.name());
    extensions.put(key, extension);
  }

  private static String explain(Throwable failure) {
    Throwable cause = failure.getCause();
    return switch (failure) {
      case InvocationTargetException _, ExceptionInInitializerError _ when cause != null ->
          cause instanceof LinkageError ? explain(cause) : "threw at start: " + cause;
      case UnsupportedClassVersionError _ ->
          "is made for a newer Java than this one, which is " + Runtime.version().feature();
      case ClassNotFoundException _ -> "is listed in META-INF/services, but is not in the jar";
      case NoClassDefFoundError _ -> "needs a class that is missing: " + failure.getMessage();
      case NoSuchMethodException _, IllegalAccessException _, InstantiationException _ ->
          "must be public and concrete, with a public constructor that takes nothing";
      case MoteException refusal -> "cannot start: " + refusal.describe();
      default -> "threw at start: " + failure;
    };
  }
}
