package dev.mote.app.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mote.api.MoteException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.pf4j.DefaultVersionManager;
import org.pf4j.ManifestPluginDescriptorFinder;
import org.pf4j.PluginDependency;
import org.pf4j.PluginDescriptor;

/** What a jar's manifest says about its plugin, already checked. */
record Descriptor(PluginDescriptor manifest) {
  /** An id becomes a file's name. */
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}");

  private static final Pattern NUMBERS = Pattern.compile("(\\d+)(?:\\.(\\d+))?(?:\\.(\\d+))?");

  private static final class Finder extends ManifestPluginDescriptorFinder {
    PluginDescriptor parse(Manifest manifest) {
      return createPluginDescriptor(manifest);
    }
  }

  static Descriptor read(Path jar) {
    Manifest manifest;
    try (JarFile file = new JarFile(jar.toFile())) {
      manifest = Objects.requireNonNullElseGet(file.getManifest(), Manifest::new);
    } catch (ZipException damaged) {
      throw new MoteException("it is not a zip file, as a jar must be", null, damaged);
    } catch (IOException failure) {
      throw new MoteException("it is unreadable: " + failure.getMessage(), null, failure);
    }
    for (String key : List.of("Plugin-Id", "Plugin-Version")) {
      if (Objects.toString(manifest.getMainAttributes().getValue(key), "").isBlank()) {
        throw new MoteException("it has no plugin descriptor: its manifest lacks " + key);
      }
    }
    Descriptor descriptor = new Descriptor(new Finder().parse(manifest));
    if (!ID.matcher(descriptor.id()).matches()) {
      throw new MoteException(
          "its id '"
              + descriptor.id()
              + "' is not a plain name: an id is no path, but a letter or digit and then up to 99"
              + " letters, digits, '.', '_' and '-'");
    }
    return descriptor;
  }

  String id() {
    return manifest.getPluginId().strip();
  }

  String version() {
    return manifest.getVersion().strip();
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

  /** A bare version in Plugin-Requires is the oldest that will do. */
  void requireThisMote() {
    String stated = Objects.toString(manifest.getRequires(), "*").strip();
    String range = NUMBERS.matcher(stated).matches() ? ">=" + stated : stated;
    String mote = moteVersion();
    if (!satisfies(mote, range)) {
      throw new MoteException(
          "it is made for a newer or different mote: it needs " + range + ", and this is " + mote);
    }
  }

  /** Maven's 1.2-SNAPSHOT counts as 1.2.0. */
  static boolean satisfies(String version, String range) {
    Matcher numbers = NUMBERS.matcher(version);
    String full =
        numbers.lookingAt()
            ? String.join(
                ".",
                numbers.group(1),
                Objects.toString(numbers.group(2), "0"),
                Objects.toString(numbers.group(3), "0"))
            : version;
    try {
      return new DefaultVersionManager().checkVersionConstraint(full, range);
    } catch (RuntimeException malformed) {
      throw new MoteException(
          "the version " + version + " cannot be compared with '" + range + "'", null, malformed);
    }
  }

  private static String moteVersion() {
    try (InputStream text =
        Objects.requireNonNull(Descriptor.class.getResourceAsStream("/dev/mote/app/version.txt"))) {
      return new String(text.readAllBytes(), UTF_8).strip();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
