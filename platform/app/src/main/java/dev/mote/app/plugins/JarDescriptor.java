package dev.mote.app.plugins;

import dev.mote.api.MoteException;
import dev.mote.app.process.Installation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BiPredicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.pf4j.ManifestPluginDescriptorFinder;
import org.pf4j.PluginDependency;
import org.pf4j.PluginDescriptor;
import org.pf4j.PropertiesPluginDescriptorFinder;

/** What a jar's manifest or plugin.properties says about its plugin, already checked. */
record JarDescriptor(PluginDescriptor manifest) {
  /** An id becomes a file's name. */
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  private static final class ManifestFinder extends ManifestPluginDescriptorFinder {
    PluginDescriptor parse(Manifest manifest) {
      return createPluginDescriptor(manifest);
    }
  }

  private static final class PropertiesFinder extends PropertiesPluginDescriptorFinder {
    PluginDescriptor parse(InputStream text) throws IOException {
      Properties properties = new Properties();
      properties.load(text);
      return createPluginDescriptor(properties);
    }
  }

  static JarDescriptor read(Path jar) {
    JarDescriptor descriptor;
    try (JarFile file = new JarFile(jar.toFile())) {
      descriptor = new JarDescriptor(find(file));
    } catch (ZipException damaged) {
      throw new MoteException("it is not a zip file, as a jar must be", null, damaged);
    } catch (IOException | IllegalArgumentException failure) {
      throw new MoteException("it is unreadable: " + failure.getMessage(), null, failure);
    }

    if (!ID.matcher(descriptor.id()).matches()) {
      throw new MoteException(
          "its id '"
              + descriptor.id()
              + "' is not a plain name: an id is no path, but a letter or digit and then up to 99"
              + " letters, digits, '.', '_' and '-'");
    }
    return descriptor;
  }

  private static PluginDescriptor find(JarFile jar) throws IOException {
    PluginDescriptor found =
        new ManifestFinder().parse(Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new));
    JarEntry properties = jar.getJarEntry("plugin.properties");
    if (found.getPluginId() != null || properties == null) {
      return complete(found, "manifest", "Plugin-Id", "Plugin-Version");
    }
    found = new PropertiesFinder().parse(jar.getInputStream(properties));
    return complete(found, "plugin.properties", "plugin.id", "plugin.version");
  }

  private static PluginDescriptor complete(
      PluginDescriptor found, String file, String idKey, String versionKey) {
    boolean noId = Objects.toString(found.getPluginId(), "").isBlank();
    if (noId || Objects.toString(found.getVersion(), "").isBlank()) {
      throw new MoteException(
          "it has no plugin descriptor: its " + file + " lacks " + (noId ? idKey : versionKey));
    }
    return found;
  }

  String id() {
    return manifest.getPluginId().strip();
  }

  String version() {
    return manifest.getVersion().strip();
  }

  /** Says what is wrong with the version, unless it is a semantic one. */
  Optional<String> versionProblem() {
    return Versions.isVersion(version())
        ? Optional.empty()
        : Optional.of(
            "its version '%s' is not a semantic version, such as 1.2.0 or 2.0.0-rc.1"
                .formatted(version()));
  }

  /** For a jar that is new to mote. One that is installed already loads with any version. */
  void requireNumberedVersion() {
    if (!Versions.startsWithNumber(version())) {
      throw new MoteException(versionProblem().orElseThrow());
    }
  }

  String description() {
    return Objects.toString(manifest.getPluginDescription(), "");
  }

  List<PluginDependency> dependencies() {
    return manifest.getDependencies();
  }

  boolean needs(String id) {
    return dependencies().stream().anyMatch(dependency -> dependency.getPluginId().equals(id));
  }

  /** Whether it cannot do without that plugin, where {@link #needs} counts optional ones too. */
  boolean requires(String id) {
    return dependencies().stream()
        .anyMatch(dependency -> !dependency.isOptional() && dependency.getPluginId().equals(id));
  }

  boolean hasPluginClass() {
    return !manifest.getPluginClass().isBlank()
        && !manifest.getPluginClass().equals("org.pf4j.Plugin");
  }

  /**
   * The first that needs none of the others. Failing that, the first that requires none, so that an
   * optional dependency gives way in a circle.
   */
  static Optional<JarDescriptor> firstToStart(List<JarDescriptor> waiting) {
    return firstFree(waiting, JarDescriptor::needs)
        .or(() -> firstFree(waiting, JarDescriptor::requires));
  }

  private static Optional<JarDescriptor> firstFree(
      List<JarDescriptor> waiting, BiPredicate<JarDescriptor, String> waitsFor) {
    return waiting.stream()
        .filter(one -> waiting.stream().noneMatch(other -> waitsFor.test(one, other.id())))
        .findFirst();
  }

  /** A bare version in Plugin-Requires is the oldest that will do. */
  void requireThisMote() {
    String stated = Objects.toString(manifest.getRequires(), "*").strip();
    String range = Versions.isBare(stated) ? ">=" + stated : stated;
    String mote = Installation.version();
    if (!Versions.satisfies(mote, range)) {
      throw new MoteException(
          "it is made for a newer or different mote: it needs " + range + ", and this is " + mote);
    }
  }
}
