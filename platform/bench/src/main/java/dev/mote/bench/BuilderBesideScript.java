package dev.mote.bench;

import dev.mote.api.Engine;
import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import dev.mote.core.Mote;
import dev.mote.script.host.ScriptHost;
import java.io.PrintStream;
import java.util.List;

/**
 * {@code lj3d} with its law from the expression builder, as a plugin has it, beside the script's.
 */
record BuilderBesideScript() implements Measure {
  @Override
  public String name() {
    return "builder";
  }

  @Override
  public List<String> take(BenchSetup rig) {
    Engine.Settings settings = Engine.Settings.defaults().withThreads(1);
    PrintStream out = System.out;
    try (Engine scripted = Mote.engine(settings);
        Engine built = Mote.engine(settings);
        ScriptHost scriptedHost = new ScriptHost(scripted, out);
        ScriptHost builtHost = new ScriptHost(built, out)) {
      scriptedHost.evaluate(rig.input("lj3d.js"));
      builtHost.evaluate(rig.input("lj3d.js"));
      World world = built.world().orElseThrow();
      world.potential("lj", 2.5, (r, _, _) -> r.pow(-12).sub(r.pow(-6)).mul(4));
      MedianRange ratio = AlternatingTimer.speedRatio(builtHost, scriptedHost, rig.repeats());
      if (!world.hash().equals(scripted.world().orElseThrow().hash())) {
        throw new MoteException("the builder's run and the script's reached different states");
      }
      return List.of(
          "builder: lj3d on one thread, "
              + AlternatingTimer.STEPS
              + " steps at a time, to the same hash",
          "  the builder's "
              + world.stage("lj").runs().word()
              + " kernel is "
              + ratio.text(2)
              + " times as fast as the script's");
    }
  }
}
