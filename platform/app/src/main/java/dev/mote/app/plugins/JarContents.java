package dev.mote.app.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.Integrator;
import dev.mote.api.MoteException;
import dev.mote.api.plugin.Behaviour;
import dev.mote.api.plugin.Command;
import dev.mote.api.plugin.Extension;
import dev.mote.api.plugin.Format;
import dev.mote.core.parallel.ContextLoader;
import dev.mote.script.host.ScriptHost;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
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
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.pf4j.processor.ExtensionStorage;

/** The extensions that one jar lists, started. Those of its dependencies are not among them. */
final class JarContents {
  /** Where PF4J's annotation processor lists the classes marked {@code @Extension}. */
  static final String INDEX = "META-INF/extensions.idx";

  private static final String SERVICES = "META-INF/services/";
  private static final String SCRIPTS = "META-INF/mote/behaviours/";

  private static final List<Class<?>> KINDS =
      List.of(Behaviour.class, Integrator.class, Format.class, Command.class);

  /** By class or file, so that a class listed under two kinds is made once. */
  private final Map<String, Extension> extensions = new LinkedHashMap<>();

  private final Set<String> provides = new TreeSet<>();

  /** Why each class of the index that could not be started was left out. */
  final List<String> skipped = new ArrayList<>();

  /** Takes the ids of the plugins that are running. */
  JarContents(String id, Path jar, ClassLoader loader, Set<String> running, ScriptHost host) {
    try (JarFile file = new JarFile(jar.toFile())) {
      for (JarEntry entry :
          file.stream().sorted(Comparator.comparing(JarEntry::getName)).toList()) {
        String path = entry.getName();
        if (path.startsWith(SERVICES + "dev.mote.api.")) {
          Class<?> kind = kind(path.substring(SERVICES.length()));
          for (String name : classNames(file, entry)) {
            ContextLoader.run(loader, () -> startService(kind, name, loader));
          }
        } else if (path.equals(INDEX)) {
          for (String name : classNames(file, entry)) {
            ContextLoader.run(loader, () -> startIndexed(name, loader, running));
          }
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
    return List.copyOf(provides);
  }

  private static Set<String> classNames(JarFile file, JarEntry list) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    ExtensionStorage.read(new StringReader(text(file, list)), names);
    return names;
  }

  private static String text(JarFile file, JarEntry entry) throws IOException {
    try (InputStream bytes = file.getInputStream(entry)) {
      return new String(bytes.readAllBytes(), UTF_8);
    }
  }

  private static Class<?> kind(String name) {
    return KINDS.stream()
        .filter(kind -> kind.getName().equals(name))
        .findFirst()
        .orElseThrow(() ->
            new MoteException(
                "it lists services of " + name + ", which is no extension point here"));
  }

  private void startService(Class<?> kind, String name, ClassLoader loader) {
    try {
      Class<?> type = Class.forName(name, false, loader);
      if (!kind.isAssignableFrom(type)) {
        throw new MoteException("it does not implement " + kind.getName());
      }
      add(kind, name, instance(type, loader));
    } catch (Exception | Error failure) {
      throw refusal(name, "META-INF/services", failure);
    }
  }

  /** The index may also list classes for extension points that are not mote's. */
  private void startIndexed(String name, ClassLoader loader, Set<String> running) {
    try {
      if (running.containsAll(pluginsWantedBy(name, loader))) {
        Class<?> type = Class.forName(name, false, loader);
        for (Class<?> kind : KINDS) {
          if (kind.isAssignableFrom(type)) {
            add(kind, name, instance(type, loader));
          }
        }
      }
    } catch (Exception | Error failure) {
      skipped.add(refusal(name, INDEX, failure).describe());
    }
  }

  /** Reads {@code @Extension(plugins = ...)} from bytes: without those, the class may not load. */
  private static List<String> pluginsWantedBy(String name, ClassLoader loader)
      throws IOException, ClassNotFoundException {
    try (InputStream bytes = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
      if (bytes == null) {
        throw new ClassNotFoundException(name);
      }
      return ClassFile.of()
          .parse(bytes.readAllBytes())
          .findAttribute(Attributes.runtimeVisibleAnnotations())
          .stream()
          .flatMap(attribute -> attribute.annotations().stream())
          .filter(annotation -> annotation.className().equalsString("Lorg/pf4j/Extension;"))
          .flatMap(annotation -> annotation.elements().stream())
          .filter(element -> element.name().equalsString("plugins"))
          .flatMap(element -> ((AnnotationValue.OfArray) element.value()).values().stream())
          .map(id -> ((AnnotationValue.OfString) id).stringValue())
          .toList();
    }
  }

  private Extension instance(Class<?> type, ClassLoader loader)
      throws ReflectiveOperationException {
    Extension known = extensions.get(type.getName());
    if (known != null) {
      return known;
    }
    Object made = type.getConstructor().newInstance();
    return (Extension)
        (made instanceof Format || made instanceof Command ? ContextProxy.of(made, loader) : made);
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

  /** Why a class that {@code list} names did not start. */
  static MoteException refusal(String name, String list, Throwable failure) {
    return new MoteException("its class " + name + " " + explain(failure, list), null, failure);
  }

  private static String explain(Throwable failure, String list) {
    Throwable cause = failure.getCause();
    return switch (failure) {
      case InvocationTargetException _, ExceptionInInitializerError _ when cause != null ->
          cause instanceof LinkageError ? explain(cause, list) : "threw at start: " + cause;
      case UnsupportedClassVersionError _ ->
          "is made for a newer Java than this one, which is " + Runtime.version().feature();
      case ClassNotFoundException _ -> "is listed in " + list + ", but is not in the jar";
      case NoClassDefFoundError _ -> "needs a class that is missing: " + failure.getMessage();
      case NoSuchMethodException _, IllegalAccessException _, InstantiationException _ ->
          "must be public and concrete, with a public constructor that takes nothing";
      case MoteException refusal -> "cannot start: " + refusal.describe();
      default -> "threw at start: " + failure;
    };
  }
}
