package dev.mote.app.plugins;

import dev.mote.api.MoteException;
import dev.mote.core.parallel.ContextLoader;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.pf4j.Plugin;
import org.pf4j.PluginManager;
import org.pf4j.PluginState;
import org.pf4j.PluginWrapper;
import org.pf4j.RuntimeMode;

/** The instance of a jar's {@code Plugin-Class}, which is told when it starts, stops and goes. */
final class PluginLifecycle {
  private final PluginWrapper wrapper;
  private final Plugin plugin;

  PluginLifecycle(JarDescriptor descriptor, Path jar, ClassLoader loader) {
    wrapper = new PluginWrapper(manager(), descriptor.manifest(), jar, loader);
    plugin = ContextLoader.call(loader, () -> create(wrapper));
    wrapper.setPluginFactory(_ -> plugin);
  }

  /** A wrapper needs a manager. An empty one would give wrong answers, so this one refuses. */
  private static PluginManager manager() {
    InvocationHandler handler =
        (_, method, _) ->
            switch (method.getName()) {
              case "getRuntimeMode" -> RuntimeMode.DEPLOYMENT;
              case "isDevelopment" -> false;
              case "isNotDevelopment" -> true;
              default ->
                  throw new MoteException("mote does not offer PluginManager." + method.getName());
            };
    Class<?>[] interfaces = {PluginManager.class};
    return (PluginManager)
        Proxy.newProxyInstance(PluginManager.class.getClassLoader(), interfaces, handler);
  }

  private static Plugin create(PluginWrapper wrapper) {
    String name = wrapper.getDescriptor().getPluginClass().strip();
    try {
      Class<?> type = Class.forName(name, false, wrapper.getPluginClassLoader());
      if (!Plugin.class.isAssignableFrom(type)) {
        throw new MoteException("it does not extend org.pf4j.Plugin");
      }
      try {
        return (Plugin) type.getConstructor(PluginWrapper.class).newInstance(wrapper);
      } catch (NoSuchMethodException _) {
        return (Plugin) type.getConstructor().newInstance();
      }
    } catch (Exception | Error failure) {
      throw JarContents.refusal(name, "its descriptor", failure);
    }
  }

  void start() {
    if (wrapper.getPluginState() != PluginState.STARTED) {
      call("start", Plugin::start);
      wrapper.setPluginState(PluginState.STARTED);
    }
  }

  void stop() {
    if (wrapper.getPluginState() == PluginState.STARTED) {
      try {
        call("stop", Plugin::stop);
      } finally {
        wrapper.setPluginState(PluginState.STOPPED);
      }
    }
  }

  void delete() {
    call("delete", Plugin::delete);
  }

  private void call(String name, Consumer<Plugin> method) {
    try {
      ContextLoader.run(wrapper.getPluginClassLoader(), () -> method.accept(plugin));
    } catch (Exception | Error failure) {
      throw new MoteException(
          "its class " + plugin.getClass().getName() + " threw at " + name + ": " + failure,
          null,
          failure);
    }
  }
}
