package dev.mote.bench.validation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** NIST's configurations: a line of box lengths, the count, and then {@code id x y z}. */
record NistFiles(Path folder) {
  static final String SCRIPT = "nist-configurations";
  private static final List<String> NUMBERS = List.of("1", "4");

  List<String> missing() {
    return NUMBERS.stream()
        .map(NistFiles::name)
        .filter(name -> !Files.isRegularFile(folder.resolve(name)))
        .toList();
  }

  /** Writes each as NUMBER.csv, which a script can load. */
  void convertInto(Path target) throws IOException {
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
  }

  private static String name(String number) {
    return "lj_sample_config_periodic" + number + ".txt";
  }
}
