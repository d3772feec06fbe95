package dev.mote.app;

import dev.mote.api.MoteException;
import dev.mote.io.FileStorage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that have a run write files. */
final class OutputOptions {
  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Save the last state, in the format of FILE's extension. Repeatable.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--every",
      paramLabel = "N",
      converter = WholeNumber.Positive.class,
      description = "Give --out the starting state and a frame every N steps.")
  private @Nullable Long every;

  /** Refuses what could not be written, before a run is spent on it. */
  OutputFiles prepare(FileStorage storage) {
    if (every != null && files.isEmpty()) {
      throw wrong("--every needs --out");
    }
    try {
      return new OutputFiles(
          files.stream().map(every == null ? storage::single : storage::series).toList(),
          every == null ? OptionalLong.empty() : OptionalLong.of(every));
    } catch (MoteException refusal) {
      throw wrong(refusal.describe());
    }
  }

  private ParameterException wrong(String message) {
    return new ParameterException(Objects.requireNonNull(command).commandLine(), message);
  }
}
