package dev.mote.bench.validation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What a validation script needs and cannot make for itself. */
interface ValidationInputs {
  /** Why they cannot be made here, in which case the script is skipped. */
  default Optional<String> reasonToSkip() {
    return Optional.empty();
  }

  /** Writes them into a folder, and returns the values of the script's parameters. */
  Map<String, String> writeInto(Path folder) throws IOException;
}
