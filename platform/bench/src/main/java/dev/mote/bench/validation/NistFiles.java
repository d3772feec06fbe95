package dev.mote.bench.validation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** NIST's configurations: a line of box lengths, the count, and then {@code id x y z}. */
record NistFiles(Path folder) implements ValidationInputs {
  static final String SCRIPT = "nist-configurations";
  private static final List<String> NUMBERS = List.of("1", "4");

  @Override
  public Optional<String> reasonToSkip() {
    List<String> missing =
        NUMBERS.stream()
            .map(NistFiles::name)
            .filter(name -> !Files.isRegularFile(folder.resolve(name)))
            .toList();
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of("--nist must name a folder with " + String.join(", ", missing));
  }

  /** Writes each as NUMBER.csv, which a script can load. */
  @Override
  public Map<String, String> writeInto(Path target) throws IOException {
    Files.createDirectories(target);
    for (String number : NUMBERS) {
      Stream<String> rows =
          Files.readAllLines(folder.resolve(name(number))).stream()
              .skip(2)
              .filter(line -> !line.isBlank())
              .map(line -> line.strip().replaceAll("\\s+", ","));
      Files.write(
          target.resolve(number + ".csv"), Stream.concat(Stream.of("id,x,y,z"), rows).toList());
    }
    return Map.of("coordinates", target.toString());
  }

  private static String name(String number) {
    return "lj_sample_config_periodic" + number + ".txt";
  }
}
