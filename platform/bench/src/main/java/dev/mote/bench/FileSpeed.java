package dev.mote.bench;

import dev.mote.api.MoteException;
import dev.mote.bench.programs.BenchSetup;
import dev.mote.bench.programs.MedianRange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The first save and load of a million particles in a new process: a checkpoint, and text beside
 * ASE.
 */
record FileSpeed() implements Measure {
  private static final String TIMED = "^timed (\\S+) (\\S+) (\\S+)$";
  private static final String MISSING =
      """
      ASE is not on PATH. Install it, and say where it is:
        micromamba create -y -p ~/ase -c conda-forge ase
        platform/bench/run --peers ~/ase/bin\
      """;

  @Override
  public String name() {
    return "files";
  }

  @Override
  public List<String> take(BenchSetup rig) {
    Path python =
        rig.find("ase").orElseThrow(() -> new MoteException(MISSING)).resolveSibling("python3");
    List<double[]> checkpoints = new ArrayList<>();
    for (int repeat = 0; repeat < rig.repeats(); repeat++) {
      withFile(".mote", file -> checkpoints.add(timeMote(rig, file)));
    }
    return List.of(
        "files: " + (long) checkpoints.getFirst()[2] + " particles, on one core",
        "  checkpoint: saved in "
            + seconds(checkpoints, 0)
            + ", loaded in "
            + seconds(checkpoints, 1),
        besideAse(rig, python, ".xyz", "extxyz"),
        besideAse(rig, python, ".data", "lammps-data"),
        besideAse(rig, python, ".lammpstrj", "lammps-dump-text"));
  }

  private static String besideAse(BenchSetup rig, Path python, String extension, String format) {
    List<double[]> ours = new ArrayList<>();
    List<double[]> theirs = new ArrayList<>();
    for (int repeat = 0; repeat < rig.repeats(); repeat++) {
      withFile(
          extension,
          file -> {
            ours.add(timeMote(rig, file));
            theirs.add(
                rig.runOnOneCore(python, List.of("files.py", file.toString(), format), Map.of())
                    .numbers(TIMED));
          });
    }
    return "  "
        + extension
        + ": saved in "
        + compared(ours, theirs, 0)
        + "; loaded in "
        + compared(ours, theirs, 1);
  }

  private static String compared(List<double[]> ours, List<double[]> theirs, int part) {
    MedianRange ratio =
        MedianRange.of(
            IntStream.range(0, ours.size())
                .mapToDouble(run -> theirs.get(run)[part] / ours.get(run)[part]));
    return seconds(ours, part)
        + (Double.isNaN(ratio.median()) ? "" : ", " + ratio.text(1) + " times as fast as ASE");
  }

  private static String seconds(List<double[]> runs, int part) {
    return MedianRange.of(runs.stream().mapToDouble(run -> run[part])).text(2) + " s";
  }

  private static double[] timeMote(BenchSetup rig, Path file) {
    long side = Math.round(Math.sqrt(rig.scaled(1e6)));
    List<String> arguments = List.of("run", "files.js", "--set=file=" + file, "--set=size=" + side);
    return rig.runOnOneCore(rig.launcher(), arguments, Map.of()).numbers(TIMED);
  }

  private static void withFile(String extension, Consumer<Path> work) {
    try {
      Path file = Files.createTempFile("mote-bench", extension);
      try {
        work.accept(file);
      } finally {
        Files.delete(file);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
