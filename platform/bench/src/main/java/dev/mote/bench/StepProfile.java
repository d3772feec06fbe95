package dev.mote.bench;

import dev.mote.api.MoteException;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import dev.mote.bench.programs.MoteProgram;
import dev.mote.bench.programs.MoteProgram.Run;
import dev.mote.bench.programs.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/**
 * Where the time of a step goes, from the flight recorder's samples of an ordinary run.
 *
 * <p>Each sample counts for the innermost method that belongs to a {@link Phase}. For a scene with
 * one simple law, the report adds the least time that the core needs for that law's divisions and
 * square roots. The force loop takes those for each check, which is one lane of one iteration, and
 * so also for idle lanes and for pairs that are out of range.
 */
record StepProfile(String name, List<ProfiledScene> scenes) implements Measure {
  /**
   * Takes the divisions and square roots in each check, or zeros if those differ between checks.
   */
  record ProfiledScene(Workload workload, int divisions, int roots) {}

  private static final String SAMPLING =
      " -XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints -XX:StartFlightRecording=settings=none"
          + ",+jdk.ExecutionSample#enabled=true,+jdk.ExecutionSample#period=2ms,filename=";

  private record Profile(Run run, List<Phase> samples) {
    double share(Phase phase) {
      return (double) Collections.frequency(samples, phase) / samples.size();
    }
  }

  @Override
  public List<String> take(BenchSetup setup) {
    DividerSpeed divider = DividerSpeed.measure();
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%s: a core takes at least %.2f ns for a division, and %.2f ns for a square root",
            name,
            divider.division(),
            divider.root()));
    for (ProfiledScene scene : scenes) {
      List<Profile> profiles =
          Stream.generate(
                  () -> BenchSetup.inScratch(folder -> profile(setup, scene.workload(), folder)))
              .limit(setup.repeats())
              .toList();
      lines.add(
          "  %s.js, %s: %s ns a particle and step"
              .formatted(
                  scene.workload().name(),
                  profiles.getFirst().run().timing().extent(),
                  MedianRange.of(profiles.stream().mapToDouble(each -> each.run().nanos()))
                      .text(1)));
      for (Phase phase : Phase.values()) {
        MedianRange share =
            MedianRange.of(profiles.stream().mapToDouble(each -> 100 * each.share(phase)));
        lines.add("    " + share.text(0) + " % " + phase.title);
      }
      double checks = profiles.getLast().run().checks();
      double least = scene.divisions() * divider.division() + scene.roots() * divider.root();
      if (least > 0) {
        lines.add(
            String.format(
                Locale.ROOT,
                "    the divisions and roots of %.1f checks take at least %.1f ns",
                checks,
                checks * least));
      }
    }
    return lines;
  }

  private static Profile profile(BenchSetup setup, Workload scene, Path folder) throws IOException {
    Path file = folder.resolve("samples.jfr");
    Run run =
        MoteProgram.onOneCore(
            setup,
            scene,
            Map.of(BenchSetup.JAVA_OPTIONS, BenchSetup.javaOptions() + SAMPLING + file));
    List<Phase> samples =
        RecordingFile.readAllEvents(file).stream()
            .filter(event -> event.getStackTrace() != null && isTimed(event, run))
            .map(StepProfile::phaseOf)
            .toList();
    if (samples.isEmpty()) {
      throw new MoteException("no sample fell in the timed steps; raise --length");
    }
    return new Profile(run, samples);
  }

  private static boolean isTimed(RecordedEvent sample, Run run) {
    long millisLeft = run.ended() - sample.getStartTime().toEpochMilli();
    return millisLeft > 0 && (double) millisLeft < 1000 * run.timing().seconds();
  }

  private static Phase phaseOf(RecordedEvent sample) {
    return Phase.of(
        sample.getStackTrace().getFrames().stream()
            .map(frame -> frame.getMethod().getType().getName() + "." + frame.getMethod().getName())
            .toList());
  }
}
