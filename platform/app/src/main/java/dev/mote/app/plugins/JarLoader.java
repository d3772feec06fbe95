package dev.mote.app.plugins;

import dev.mote.api.World;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pf4j.ClassLoadingStrategy;
import org.pf4j.PluginClassLoader;
import org.pf4j.PluginDependency;

/**
 * One jar's class loader. It is given its dependencies, where PF4J would ask a manager that knows
 * one loader for each id: a new version has to start while the old one still works.
 */
final class JarLoader extends PluginClassLoader {
  /**
   * Shows the JDK, mote's API and PF4J, which win over a jar's own copies. It hides mote's other
   * libraries, so that a plugin may bring other versions of them.
   */
  private static final class ApiOnly extends ClassLoader {
    ApiOnly() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!name.startsWith("dev.mote.api.") && !name.startsWith("org.pf4j.")) {
        throw new ClassNotFoundException(name);
      }
      return World.class.getClassLoader().loadClass(name);
    }
  }

  private final Map<String, JarLoader> dependencies;
  private final boolean hasPluginClass;

  JarLoader(Path jar, JarDescriptor descriptor, Map<String, JarLoader> dependencies) {
    super(null, descriptor.manifest(), new ApiOnly(), ClassLoadingStrategy.APD);
    this.dependencies = Map.copyOf(dependencies);
    hasPluginClass = descriptor.hasPluginClass();
    addFile(jar.toFile());
  }

  /** PF4J's classes bring SLF4J with them, so a jar written for PF4J counts on it. */
  @Override
  protected @Nullable Class<?> loadClassFromDependencies(String name) {
    Class<?> found = super.loadClassFromDependencies(name);
    if (found == null
        && name.startsWith("org.slf4j.")
        && (hasPluginClass || findResource(JarContents.INDEX) != null)) {
      try {
        return PluginClassLoader.class.getClassLoader().loadClass(name);
      } catch (ClassNotFoundException _) {
        return null;
      }
    }
    return found;
  }

  @Override
  protected @Nullable ClassLoader getDependencyClassLoader(PluginDependency dependency) {
    return dependencies.get(dependency.getPluginId());
  }
}
