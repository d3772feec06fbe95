package dev.mote.bench;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.app.plugins.PluginSources;
import dev.mote.app.plugins.Plugins;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import dev.mote.core.Mote;
import dev.mote.script.host.ScriptHost;
import java.io.PrintStream;
import java.util.List;

/** {@code lj3d} with the bundled {@code lennard-jones}, beside the script's one line. */
record PluginBesideScript() implements Measure {
  @Override
  public String name() {
    return "lennard-jones";
  }

  @Override
  public List<String> take(BenchSetup rig) {
    Engine.Settings settings = Engine.Settings.defaults().withThreads(1);
    PrintStream out = System.out;
    try (Engine scripted = Mote.engine(settings);
        Engine plugged = Mote.engine(settings);
        ScriptHost scriptedHost = new ScriptHost(scripted, out);
        ScriptHost pluggedHost = new ScriptHost(plugged, out);
        var _ = Plugins.open(PluginSources.bundledOnly(), plugged, pluggedHost)) {
      scriptedHost.evaluate(rig.input("lj3d.js"));
      pluggedHost.evaluate(rig.input("lj3d-plugin.js"));
      // The two may round differently, so they are compared before chaos parts them.
      scriptedHost.step(10);
      pluggedHost.step(10);
      if (!(Math.abs(potential(plugged) / potential(scripted) - 1) < 1e-9)) {
        throw new MoteException("the plugin's run and the script's reached different energies");
      }
      MedianRange ratio = AlternatingTimer.speedRatio(pluggedHost, scriptedHost, rig.repeats());
      return List.of(
          "lennard-jones: lj3d on one thread, " + AlternatingTimer.STEPS + " steps at a time",
          "  the plugin is " + ratio.text(2) + " times as fast as the script's one line");
    }
  }

  private static double potential(Engine engine) {
    return engine.world().orElseThrow().measure().potential();
  }
}
