package dev.mote.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The cost of a whole step on one core, in mote and in LAMMPS. */
record StepsBesideLammps(Scene scene) implements Measure {
  @Override
  public String name() {
    return scene.name();
  }

  @Override
  public List<String> take(Rig rig) {
    List<Timing> theirs = new ArrayList<>();
    List<Timing> ours = new ArrayList<>();
    // In turns, so that a slow spell of the machine falls on both.
    for (int repeat = 0; repeat < rig.repeats(); repeat++) {
      theirs.add(Lammps.time(rig, scene));
      ours.add(MoteProgram.time(rig, scene));
      ours.getLast().requireSamePhysics(theirs.getLast());
    }
    Spread ratio =
        Spread.of(
            IntStream.range(0, ours.size())
                .mapToDouble(run -> theirs.get(run).seconds() / ours.get(run).seconds()));
    Timing first = ours.getFirst();
    return List.of(
        String.format(
            Locale.ROOT, "%s: %,d particles, %,d steps", name(), first.count(), first.steps()),
        row(theirs),
        row(ours),
        "  mote is " + ratio.text(2) + " times as fast");
  }

  private static String row(List<Timing> runs) {
    Timing last = runs.getLast();
    return String.format(
        Locale.ROOT,
        "  %s ns a particle and step, T %.3f, P %.3f: %s",
        Spread.of(runs.stream().mapToDouble(Timing::nanosPerParticleStep)).text(1),
        last.temperature(),
        last.pressure(),
        last.program());
  }
}
