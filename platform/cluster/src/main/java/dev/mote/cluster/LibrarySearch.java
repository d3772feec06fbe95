package dev.mote.cluster;

import static java.util.stream.Collectors.joining;

import dev.mote.api.MoteException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the MPI library that belongs to the launcher. */
final class LibrarySearch {
  static final String OVERRIDE = "MOTE_MPI_LIBRARY";

  /** The launchers, and the daemons that stand for them on other machines. */
  private static final Pattern LAUNCHER =
      Pattern.compile("(mpirun|mpiexec|orterun|orted|prte|hydra_).*");

  private LibrarySearch() {}

  static Library find(Launch launch, Map<String, String> environment) {
    String chosen = environment.getOrDefault(OVERRIDE, "");
    if (!chosen.isEmpty()) {
      return openChosen(chosen, launch);
    }
    return candidates(launch, ancestors(), environment.getOrDefault("PATH", "")).stream()
        .flatMap(file -> Library.open(file).stream())
        .filter(library -> launch.families().contains(library.family()))
        .findFirst()
        .orElseThrow(() -> missing(launch));
  }

  private static Library openChosen(String file, Launch launch) {
    Library library =
        Library.open(file)
            .orElseThrow(() ->
                new MoteException(
                    "%s is '%s', which does not load as a library of Open MPI or MPICH"
                        .formatted(OVERRIDE, file)));
    if (!launch.families().contains(library.family())) {
      throw new MoteException(
          "%s is '%s', a library of %s, but this process was started by the mpirun of %s"
              .formatted(
                  OVERRIDE, file, library.family().title, launch.families().getFirst().title));
    }
    return library;
  }

  static MoteException missing(Launch launch) {
    List<Family> families = launch.families();
    return new MoteException(
        ("--mpi found no library of %s: install it (on Debian or Ubuntu the package %s), load"
                + " your cluster's MPI module, or set %s to the library's path")
            .formatted(
                families.stream().map(family -> family.title).collect(joining(" or ")),
                families.stream().map(family -> family.debianPackage).collect(joining(" or ")),
                OVERRIDE));
  }

  /**
   * Beside the launcher that started us; beside the mpirun on the PATH, which under srun is that of
   * the loaded module; and by bare name, which the system looks for on its library path.
   */
  static List<String> candidates(Launch launch, List<Path> ancestors, String path) {
    List<String> names =
        launch.families().stream().flatMap(family -> family.fileNames().stream()).toList();
    List<Path> launchers =
        ancestors.stream()
            .filter(program -> LAUNCHER.matcher(String.valueOf(program.getFileName())).matches())
            .toList();
    if (launchers.isEmpty()) {
      launchers =
          Stream.of(path.split(File.pathSeparator, -1))
              .map(folder -> Path.of(folder, "mpirun"))
              .filter(Files::isExecutable)
              .limit(1)
              .toList();
    }
    List<String> files = new ArrayList<>();
    for (Path launcher : launchers) {
      for (String folder : List.of("../lib", "../lib64", "../lib/release")) {
        names.stream()
            .map(real(launcher).resolveSibling(folder).normalize()::resolve)
            .filter(Files::exists)
            .forEach(file -> files.add(file.toString()));
      }
    }
    files.addAll(names);
    return files;
  }

  private static List<Path> ancestors() {
    return Stream.iterate(
            ProcessHandle.current().parent(), Optional::isPresent, p -> p.orElseThrow().parent())
        .flatMap(process -> process.orElseThrow().info().command().stream())
        .map(Path::of)
        .toList();
  }

  private static Path real(Path program) {
    try {
      return program.toRealPath();
    } catch (IOException _) {
      return program;
    }
  }
}
