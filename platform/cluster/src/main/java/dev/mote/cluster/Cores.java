package dev.mote.cluster;

import dev.mote.core.parallel.Ranks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Divides a machine's cores among its ranks, whether or not the launcher has bound them. */
public final class Cores {
  private Cores() {}

  /** This rank's cores, over the ranks that have the very same ones. All ranks must ask. */
  public static int share(Ranks ranks) {
    // Two hashes of 32 and 20 bits, which a double holds exactly.
    double place =
        lines("/proc/sys/kernel/hostname", "").hashCode() * 0x1p20
            + (lines("/proc/self/status", "Cpus_allowed_list").hashCode() & 0xfffff);
    double[] places = new double[ranks.size()];
    int[] ones = new int[ranks.size()];
    Arrays.fill(ones, 1);
    ranks.gather(new double[] {place}, places, ones);
    long sharers = Arrays.stream(places).filter(other -> other == place).count();
    return (int) Math.max(1, Runtime.getRuntime().availableProcessors() / sharers);
  }

  /** Without Linux's /proc, all ranks count as sharing one machine. */
  private static List<String> lines(String file, String start) {
    try {
      return Files.readAllLines(Path.of(file)).stream()
          .filter(line -> line.startsWith(start))
          .toList();
    } catch (IOException _) {
      return List.of();
    }
  }
}
