package dev.mote.app.plugins;

import dev.mote.api.MoteException;
import dev.mote.api.plugin.Behaviour;
import dev.mote.app.process.Installation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import org.pf4j.util.FileUtils;

/** The Maven project that a new plugin starts as, made from the files in src/main/templates. */
public final class PluginProject {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");
  private static final Pattern WORD_START = Pattern.compile("(?:^|[-_]+)([^-_]?)");
  private static final Pattern BLANK = Pattern.compile("\\{\\{(\\w+)}}");

  private final String name;
  private final String packageName;
  private final String className;

  public PluginProject(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new MoteException(
          "'"
              + name
              + "' cannot name a plugin: use up to 64 ASCII letters, digits, dashes and"
              + " underscores, with a letter or digit first");
    }
    this.name = name;
    String joined =
        WORD_START.matcher(name).replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
    packageName = "plugin." + identifier(joined.toLowerCase(Locale.ROOT));
    className = identifier(joined + "Behaviour");
  }

  /** Java takes neither a keyword nor a leading digit. */
  private static String identifier(String word) {
    return SourceVersion.isName(word) ? word : "_" + word;
  }

  /** The file to edit first, from the project's folder. */
  public String behaviourSource() {
    return source("main", className);
  }

  private String source(String tree, String type) {
    return "src/" + tree + "/java/" + packageName.replace('.', '/') + "/" + type + ".java";
  }

  /**
   * Makes the project's folder, whole or not at all.
   *
   * @param jars what to copy into its lib folder, by the name that each gets there
   */
  public void writeIn(Path parent, Map<String, Path> jars) {
    Path folder = parent.resolve(name);
    try {
      Files.createDirectory(folder);
      try {
        fill(folder, jars);
      } catch (IOException failure) {
        FileUtils.delete(folder);
        throw failure;
      }
    } catch (FileAlreadyExistsException taken) {
      throw new MoteException(folder + " already exists; choose another name", null, taken);
    } catch (IOException failure) {
      throw PluginFolder.refusal("cannot make " + folder, failure);
    }
  }

  private void fill(Path folder, Map<String, Path> jars) throws IOException {
    Map<String, String> words =
        Map.ofEntries(
            Map.entry("name", name),
            Map.entry("package", packageName),
            Map.entry("class", className),
            // Only move() may define a stage of that name.
            Map.entry("stage", name.equals("move") ? "move wind" : name),
            Map.entry("version", Installation.version()));
    Map<String, String> places =
        Map.ofEntries(
            Map.entry("pom.xml", "pom.xml"),
            Map.entry("README.md", "README.md"),
            Map.entry("gitignore", ".gitignore"),
            Map.entry("Behaviour.java.txt", behaviourSource()),
            Map.entry("BehaviourTest.java.txt", source("test", className + "Test")),
            Map.entry(
                "services", "src/main/resources/META-INF/services/" + Behaviour.class.getName()));
    for (Map.Entry<String, String> place : places.entrySet()) {
      Path file = folder.resolve(place.getValue());
      Files.createDirectories(file.getParent());
      Matcher blanks = BLANK.matcher(Installation.text("/new-plugin/" + place.getKey()));
      Files.writeString(
          file, blanks.replaceAll(blank -> Objects.requireNonNull(words.get(blank.group(1)))));
    }
    Path lib = Files.createDirectory(folder.resolve("lib"));
    for (Map.Entry<String, Path> jar : jars.entrySet()) {
      // A copy by path would inherit the permissions of a read-only installation.
      try (InputStream bytes = Files.newInputStream(jar.getValue())) {
        Files.copy(bytes, lib.resolve(jar.getKey()));
      }
    }
  }
}
