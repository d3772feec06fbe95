package dev.mote.core.engine;

import dev.mote.api.Integrator;
import dev.mote.api.MoteException;
import dev.mote.api.Names;
import dev.mote.api.plugin.Extension;
import dev.mote.api.plugin.Extensions;
import dev.mote.core.integrators.Integrators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An engine's extensions. Lookups may come from any thread. */
final class ExtensionTable implements Extensions {
  private record Entry(String plugin, Class<?> kind, String name, Extension extension) {}

  private final Consumer<String> reapply;
  private volatile List<Entry> entries = List.of();

  /** Takes what brings the world in line after a plugin's extensions have changed. */
  ExtensionTable(Consumer<String> reapply) {
    this.reapply = reapply;
  }

  @Override
  public void install(String plugin, List<? extends Extension> extensions) {
    List<Entry> before = entries;
    List<Entry> after = new ArrayList<>(before);
    after.removeIf(entry -> entry.plugin().equals(plugin));
    for (Extension extension : extensions) {
      String name = Optional.ofNullable(extension.name()).orElse("");
      kindsOf(extension.getClass())
          .distinct()
          .forEach(kind -> add(after, new Entry(plugin, kind, name, extension)));
    }
    after.sort(Comparator.comparing(Entry::name));
    entries = List.copyOf(after);
    try {
      reapply.accept(plugin);
    } catch (RuntimeException | Error failure) {
      entries = before;
      throw failure;
    }
  }

  /** The extension points that a class implements: the API's interfaces that extend Extension. */
  private static Stream<Class<?>> kindsOf(Class<?> type) {
    if (type.getName().startsWith("dev.mote.api.")
        && type.isInterface()
        && Arrays.asList(type.getInterfaces()).contains(Extension.class)) {
      return Stream.of(type);
    }
    return Stream.concat(
            Stream.<Class<?>>ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .flatMap(ExtensionTable::kindsOf);
  }

  private static void add(List<Entry> entries, Entry entry) {
    String what = "the " + word(entry.kind()) + " '" + entry.name() + "'";
    if (entry.name().isBlank()) {
      throw new MoteException(entry.extension().getClass().getName() + " has no name");
    } else if (entry.kind() == Integrator.class && Integrators.BUILT_IN.contains(entry.name())) {
      throw new MoteException(what + " is built in");
    }
    for (Entry other : entries) {
      if (other.kind() == entry.kind() && other.name().equals(entry.name())) {
        throw new MoteException(what + " is already given by the plugin '" + other.plugin() + "'");
      }
    }
    entries.add(entry);
  }

  private static String word(Class<?> kind) {
    return kind.getSimpleName().toLowerCase(Locale.ROOT);
  }

  @Override
  public void remove(String plugin) {
    install(plugin, List.of());
  }

  @Override
  public <T extends Extension> List<T> list(Class<T> kind) {
    return entries.stream()
        .filter(entry -> entry.kind() == kind)
        .map(entry -> kind.cast(entry.extension()))
        .toList();
  }

  @Override
  public <T extends Extension> T named(Class<T> kind, String name) {
    List<T> all = list(kind);
    return all.stream()
        .filter(extension -> extension.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> Names.unknown(word(kind), name, all.stream().map(Extension::name).toList()));
  }

  @Override
  public Optional<String> pluginOf(Extension extension) {
    return entries.stream()
        .filter(entry -> entry.extension().equals(extension))
        .map(Entry::plugin)
        .findFirst();
  }
}
