package dev.mote.core.pass;

import dev.mote.api.Field;
import dev.mote.core.particles.Particles;
import dev.mote.core.selection.Selection;
import dev.mote.kernel.call.Slots;
import java.util.Arrays;

/** The spare arrays that a {@link Pass} writes, by slot, until they take their columns' places. */
public final class OutputColumns {
  private static final double[] UNUSED = {};

  private final Particles particles;
  private final Selection selection;
  private double[][] inputs = {};
  private double[][] arrays = {};
  private int from;
  private int to;

  OutputColumns(Selection selection) {
    this.selection = selection;
    particles = selection.state.particles;
  }

  void start(double[][] inputs, int from, int to) {
    discard();
    this.inputs = inputs;
    this.from = from;
    this.to = to;
    if (arrays.length != inputs.length) {
      arrays = new double[inputs.length][];
      Arrays.fill(arrays, UNUSED);
    }
  }

  double[][] arrays() {
    return arrays;
  }

  public boolean has(int slot) {
    return arrays[slot].length > 0;
  }

  public double[] get(int slot) {
    return arrays[slot];
  }

  /** Hands an output over for good. */
  public double[] take(int slot) {
    double[] taken = arrays[slot];
    arrays[slot] = UNUSED;
    return taken;
  }

  /** Provides an array for a kernel, which writes every row. */
  void blank(int slot) {
    arrays[slot] = selection.buffers().take();
  }

  /** The array for a callback, which may write only some rows; the others keep their inputs. */
  synchronized double[] filled(int slot) {
    if (!has(slot)) {
      blank(slot);
      if (slot < Slots.site(0)) {
        Arrays.fill(arrays[slot], from, to, 0);
      } else {
        System.arraycopy(inputs[slot], from, arrays[slot], from, to - from);
      }
    }
    return arrays[slot];
  }

  /**
   * Makes a field's output its column. Returns false if there is none, or it is known to be equal.
   */
  public boolean install(Field field) {
    int slot = Slots.of(field);
    boolean worthComparing =
        field.isPosition() || (particles.isConstant(field) && !field.isForce());
    if (!has(slot)
        || (worthComparing && Arrays.equals(arrays[slot], from, to, inputs[slot], from, to))) {
      return false;
    }
    particles.replace(field, arrays[slot]);
    arrays[slot] = UNUSED;
    return true;
  }

  public void discard() {
    for (int slot = 0; slot < arrays.length; slot++) {
      if (has(slot)) {
        selection.buffers().give(arrays[slot]);
        arrays[slot] = UNUSED;
      }
    }
  }
}
