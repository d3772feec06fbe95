package dev.mote.kernel.recording;

import dev.mote.api.Field;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.kernel.call.HostCall;
import dev.mote.kernel.call.LiveParticles;
import dev.mote.kernel.call.Workspace;
import java.util.Map;
import java.util.Objects;

/**
 * A particle in a formula that takes turns. Each read and write is a call of the {@link
 * LiveParticles}.
 */
final class LiveParticle extends RecordedParticle {
  private final Expr row;

  /** Whether it is the one whose turn it is, which exists until that ends. */
  private final boolean own;

  LiveParticle(Recorder recorder, Expr row, boolean own) {
    super(recorder, "a particle");
    this.row = row;
    this.own = own;
  }

  static LiveParticles live(Workspace workspace) {
    return Objects.requireNonNull(workspace.live);
  }

  static LiveParticle add(Recorder recorder, Map<Field, Expr> values) {
    LiveParticle added =
        new LiveParticle(recorder, recorder.host((_, workspace) -> live(workspace).add()), false);
    values.forEach((field, value) -> {
      if (recorder.isGivenAtBirth(field)) {
        added.write(field, value, true);
      }
    });
    return added;
  }

  @Override
  Expr stored(Field field) {
    return recorder.host(new HostCall.FieldRead(field.index(), own), row);
  }

  @Override
  public void set(Field field, Expr value) {
    recorder.kind().checkWrite(field);
    write(field, value, false);
  }

  private void write(Field field, Expr value, boolean atBirth) {
    recorder.checkUnfiltered("write " + field.name());
    recorder.when(
        recorder.host(new HostCall.FieldWrite(field.index(), atBirth), row, value).eq(0),
        () ->
            recorder.fail(field.name() + " cannot take that value, or its particle is gone", null));
  }

  @Override
  public void remove() {
    recorder.checkUnfiltered("remove a particle");
    recorder.host(
        (arguments, workspace) -> {
          live(workspace).remove((int) arguments[0]);
          return 0;
        },
        row);
  }

  @Override
  public Condition exists() {
    return own ? super.exists() : recorder.host(new HostCall.Existence(), row).ne(0);
  }
}
