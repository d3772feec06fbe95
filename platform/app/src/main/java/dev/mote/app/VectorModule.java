package dev.mote.app;

/**
 * Loads the incubating Vector API into a running JVM, the way the JDK loads its own agents'
 * modules. Naming it in {@code --add-modules} instead would print a warning that no flag silences,
 * and would turn off the linked classes of the ahead-of-time cache.
 */
final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";

  private VectorModule() {}

  /** Needs the {@code Add-Exports} line in the manifest of {@code mote.jar}. */
  static void load() {
    // The JDK cannot make a cache from a training run that has loaded a module this way.
    if (Boolean.getBoolean("mote.training") || ModuleLayer.boot().findModule(NAME).isPresent()) {
      return;
    }
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, NAME);
    } catch (ReflectiveOperationException refused) {
      System.err.println(
          "warning: SIMD is off, since the Vector API did not load; try MOTE_JAVA_OPTS=--add-modules="
              + NAME);
    }
  }
}
