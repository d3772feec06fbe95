package dev.mote.core.stages;

import dev.mote.api.Interruption;
import dev.mote.api.MoteException;
import dev.mote.core.particles.ParticleFault;

/** Carries a failure, with the stage in which it happened, up to where it is reported. */
public final class StageFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient DefinedStage stage;
  private final Throwable thrown;

  /** Named at once, since a step that is undone may take the subject with it. */
  private final String subject;

  private StageFault(DefinedStage stage, Throwable thrown) {
    super(null, null, false, false);
    this.stage = stage;
    this.thrown = thrown;
    subject = thrown instanceof ParticleFault fault ? ", " + stage.subject(fault.id()) : "";
  }

  /** The innermost stage wins: a force's failure is not that of {@code move}. */
  public static StageFault of(DefinedStage stage, Throwable thrown) {
    return thrown instanceof StageFault fault ? fault : new StageFault(stage, thrown);
  }

  /** The error for the user; {@code when} is such as "at step 3". */
  public MoteException report(String when) {
    Throwable reason = thrown instanceof ParticleFault fault ? fault.reason() : thrown;
    if (reason instanceof Interruption) {
      return new Interruption("interrupted in stage '" + stage.name() + "' " + when);
    }
    Owner owner = stage.definition.owner();
    String plugin = owner == null ? "" : " of the plugin '" + owner.plugin() + "'";

    String place =
        reason instanceof MoteException known && known.place() != null
            ? known.place()
            : stage.spec.place();
    String cause =
        switch (reason) {
          case MoteException known -> known.getMessage();
          case OutOfMemoryError _ -> "out of memory";
          case StackOverflowError _ -> "too much recursion";
          default -> reason.toString();
        };
    return new MoteException(
        stage.title() + plugin + (" failed " + when).stripTrailing() + subject + ": " + cause,
        place,
        reason);
  }
}
