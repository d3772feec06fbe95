package dev.mote.bench.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What the figures were taken on. The details come from Linux, and are left out elsewhere. */
public final class Hardware {
  private Hardware() {}

  public static String describe() {
    List<String> flags = List.of(entry("/proc/cpuinfo", "flags").orElse("").split(" ", -1));
    String simd = flags.contains("avx512f") ? ", AVX-512" : flags.contains("avx2") ? ", AVX2" : "";
    return String.format(
        Locale.ROOT,
        "%s%s, %d cores; %s; Java %s",
        entry("/proc/cpuinfo", "model name").orElse(System.getProperty("os.arch")),
        simd,
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        Runtime.version());
  }

  /** The last, because the first takes most of the system's interrupts. */
  static int lastAllowedCore() {
    return entry("/proc/self/status", "Cpus_allowed_list")
        .map(cores -> Integer.parseInt(cores.replaceAll(".*[,-]", "")))
        .orElse(0);
  }

  private static Optional<String> entry(String file, String key) {
    try (Stream<String> lines = Files.lines(Path.of(file))) {
      return lines
          .filter(line -> line.startsWith(key))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst();
    } catch (IOException _) {
      return Optional.empty();
    }
  }
}
