package dev.mote.bench;

import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MoteProgram;
import dev.mote.bench.programs.Peer;
import dev.mote.bench.programs.Timing;
import dev.mote.bench.programs.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The cost of a whole step on one core, in mote and in each peer that is installed. */
record PeerComparison(Workload scene, List<Peer> peers) implements Measure {
  private record Rival(Peer peer, Path program, List<Timing> runs) {}

  @Override
  public String name() {
    return scene.name();
  }

  @Override
  public List<String> take(BenchSetup rig) {
    List<Rival> rivals = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (Peer peer : peers) {
      peer.find(rig)
          .ifPresentOrElse(
              program -> rivals.add(new Rival(peer, program, new ArrayList<>())),
              () -> missing.add(peer.advice().indent(2).stripTrailing()));
    }
    List<Timing> ours = new ArrayList<>();
    // In turns, so that a slow spell of the machine falls on all.
    for (int repeat = 0; repeat < rig.repeats(); repeat++) {
      ours.add(MoteProgram.onOneCore(rig, scene).timing());
      for (Rival rival : rivals) {
        rival.runs().add(rival.peer().time(rig, rival.program(), scene));
        ours.getLast().requireSamePhysics(rival.runs().getLast());
      }
    }
    List<String> lines = new ArrayList<>();
    lines.add(name() + ": " + ours.getFirst().extent());
    lines.add(Timing.row(ours));
    for (Rival rival : rivals) {
      lines.add(Timing.row(rival.runs()));
      lines.add("    mote is " + Timing.costRatio(rival.runs(), ours).text(2) + " times as fast");
    }
    lines.addAll(missing);
    return lines;
  }
}
