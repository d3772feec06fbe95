package dev.mote.io;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.api.plugin.Format;
import dev.mote.io.file.FileName;
import dev.mote.io.file.FileTask;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The format that a file's name picks, and the plugin that brought it. */
record FormatChoice<F extends Format>(F format, String plugin) {
  /**
   * A part of a name such as {@code data.chain}, {@code melt.dump.100} or {@code data-000010.a}.
   */
  private static final Pattern LAMMPS_NAME =
      Pattern.compile("(?:^|\\.)(data|dump)(?:-\\d+)?(?:\\.|$)");

  /** Whoever saves {@code data.json} does not expect a LAMMPS file. */
  private static final Pattern OTHER_FORMAT =
      Pattern.compile(
          "\\.(txt|jsonl?|js|xml|ya?ml|html|xlsx?|np[yz]|h5|hdf5|nc|mat|parquet|pkl|bin|pdb|gro|cif|dcd|xtc|gsd|vtk|jpe?g|svg|pdf|zip|bz2|xz|zst)");

  /**
   * The ability is {@code Format.Reading.class} or {@code Format.Writing.class}. An extension in
   * {@code format} overrides the file's name.
   */
  static <F extends Format> FormatChoice<F> of(
      Engine engine, Class<F> ability, Path file, @Nullable String format) {
    FileTask task = new FileTask(ability == Format.Reading.class ? "load" : "save", file);
    FileName name = FileName.of(file);
    FormatChoice<F> choice = task.get(() -> pick(engine, ability, name, format));
    choice
        .attribute(task)
        .run(() -> {
          if (name.packed() && !choice.format.isText()) {
            String extension = format == null ? name.dotExtension() : FileName.normal(format);
            throw new MoteException(extension + " is not text, so it cannot end in .gz");
          }
        });
    return choice;
  }

  private static <F extends Format> FormatChoice<F> pick(
      Engine engine, Class<F> ability, FileName name, @Nullable String format) {
    String written = name.dotExtension();
    String extension = FileName.normal(format == null ? written : format);
    Map<String, List<FormatChoice<Format>>> known = byExtension(engine);
    boolean reading = ability == Format.Reading.class;
    Matcher lammps = LAMMPS_NAME.matcher(name.stem().toLowerCase(Locale.ROOT));
    if (format == null
        && !known.containsKey(extension)
        && (reading || !OTHER_FORMAT.matcher(extension).matches())
        && lammps.find()) {
      extension = FileName.normal(lammps.group(1));
    }
    String fault;
    if (known.containsKey(extension)) {
      fault = extension + " files can only be " + (reading ? "saved" : "loaded");
    } else if (format != null) {
      fault = "unknown format '" + format + "'";
    } else {
      fault = written.isEmpty() ? "it has no extension" : "unknown extension '" + written + "'";
    }
    known.values().forEach(all -> all.removeIf(choice -> !ability.isInstance(choice.format)));
    known.values().removeIf(List::isEmpty);
    List<FormatChoice<Format>> able = known.get(extension);
    if (able == null) {
      String others = known.isEmpty() ? "none" : String.join(", ", known.keySet());
      throw new MoteException(
          fault + "; formats that can be " + (reading ? "loaded: " : "saved: ") + others);
    }
    FormatChoice<Format> chosen = resolveConflict(able, extension);
    return new FormatChoice<>(ability.cast(chosen.format), chosen.plugin);
  }

  /** A built-in format wins, so that no plugin changes what an old script does. */
  private static FormatChoice<Format> resolveConflict(
      List<FormatChoice<Format>> candidates, String extension) {
    for (FormatChoice<Format> candidate : candidates) {
      if (candidates.size() == 1 || candidate.plugin.equals(BuiltInFormats.PLUGIN)) {
        return candidate;
      }
    }
    List<String> plugins =
        candidates.stream().map(candidate -> "'" + candidate.plugin + "'").toList();
    throw new MoteException(
        extension + " is claimed by the plugins " + String.join(" and ", plugins));
  }

  private static Map<String, List<FormatChoice<Format>>> byExtension(Engine engine) {
    Map<String, List<FormatChoice<Format>>> known = new TreeMap<>();
    for (Format format : engine.extensions().list(Format.class)) {
      String plugin = engine.extensions().pluginOf(format).orElse("");
      try {
        for (String extension :
            format.fileExtensions().stream().map(FileName::normal).distinct().toList()) {
          known
              .computeIfAbsent(extension, _ -> new ArrayList<>())
              .add(new FormatChoice<>(format, plugin));
        }
      } catch (RuntimeException | LinkageError broken) {
        String warning = "a format of the plugin '" + plugin + "' is left out: " + broken;
        engine.settings().warnings().accept(warning);
      }
    }
    return known;
  }

  /** The task, with errors that name this format's plugin unless the format is built in. */
  FileTask attribute(FileTask task) {
    return plugin.equals(BuiltInFormats.PLUGIN) ? task : task.by(plugin);
  }
}
