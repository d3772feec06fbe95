package dev.mote.kernel.recording;

import dev.mote.api.Field;
import dev.mote.api.MoteException;
import dev.mote.api.StageKind;
import dev.mote.api.expr.Code;
import dev.mote.api.expr.Condition;
import dev.mote.api.expr.Expr;
import dev.mote.api.expr.ParticleExpr;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.ir.Op;

/** A particle as a formula sees it. Only p can be changed. */
abstract class RecordedParticle implements ParticleExpr {
  final Recorder recorder;
  private final String name;

  RecordedParticle(Recorder recorder, String name) {
    this.recorder = recorder;
    this.name = name;
  }

  /** The field as it is kept, with no check. */
  abstract Expr stored(Field field);

  void checkRead(Field field) {
    recorder.kind().checkRead(field);
  }

  @Override
  public Code code() {
    return recorder;
  }

  @Override
  public Expr get(Field field) {
    checkRead(field);
    return recorder.lacks(field)
        ? exists().select(recorder.constant(0), recorder.constant(Double.NaN))
        : stored(field);
  }

  @Override
  public void set(Field field, Expr value) {
    throw StageKind.readOnly(name, "write " + field.name());
  }

  @Override
  public void remove() {
    throw StageKind.readOnly(name, "remove it");
  }

  @Override
  public Condition exists() {
    return recorder.constant(true);
  }

  @Override
  public Expr unwrapped(int axis) {
    if (axis < 0 || axis > 2) {
      throw new MoteException("an axis is 0, 1 or 2, not " + axis);
    }
    Field position = Field.position(axis);
    checkRead(position);
    return recorder.lacks(position)
        ? get(position)
        : stored(position)
            .add(recorder.geometry().translation(axis, along -> stored(Field.image(along))));
  }

  @Override
  public Condition outside() {
    checkRead(Field.X);
    return recorder.geometry().outside(axis -> stored(Field.position(axis)));
  }

  /** The particle p. */
  static final class Own extends RecordedParticle {
    Own(Recorder recorder) {
      super(recorder, "p");
    }

    @Override
    Expr stored(Field field) {
      return recorder.value(Op.READ, recorder.variableOf(field));
    }

    @Override
    public void set(Field field, Expr value) {
      recorder.write(field, value);
    }

    @Override
    public void remove() {
      recorder.remove();
    }
  }

  /** The neighbour q. */
  static final class Neighbour extends RecordedParticle {
    Neighbour(Recorder recorder) {
      super(recorder, "q");
    }

    @Override
    Expr stored(Field field) {
      recorder.readsNeighbour(field);
      return recorder.other(Slots.of(field));
    }

    @Override
    public Expr get(Field field) {
      if (!field.isPosition() || recorder.lacks(field)) {
        return super.get(field);
      }
      checkRead(field);
      int site = Slots.site(field.index() - Field.X.index());
      Expr offset = recorder.value(Op.OWN, Slots.of(field)).sub(recorder.value(Op.OWN, site));
      return recorder.other(site).add(offset);
    }
  }

  /** The particle in a row, which is −1 if there is none. */
  static final class Found extends RecordedParticle {
    private final Expr row;

    Found(Recorder recorder, Expr row) {
      super(recorder, "another particle");
      this.row = row;
    }

    @Override
    void checkRead(Field field) {
      // It stays where it is as r changes, so even a potential may read its position.
    }

    @Override
    Expr stored(Field field) {
      return recorder.value(Op.LOOK_UP, Slots.of(field), recorder.termOf(row));
    }

    @Override
    public Condition exists() {
      return row.ge(0);
    }
  }
}
