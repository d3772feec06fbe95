package dev.mote.core.integrators;

import dev.mote.api.Columns;
import dev.mote.api.Field;
import dev.mote.api.Motion;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue of updates of the form {@code field += rate · factor}. They run together, a chunk of rows
 * at a time, so that what one writes is still in the cache for the next.
 */
final class Updates implements Columns.RowTask {
  private final List<Update> queue = new ArrayList<>();
  private int length;
  private int running;

  /** v += a dt. */
  Updates kick(Motion motion, double dt) {
    for (int axis = 0; axis < motion.dimensions(); axis++) {
      addOverMass(motion, Field.velocity(axis), Field.force(axis), dt);
    }
    return this;
  }

  /** A kick and then a drift, an axis at a time, so that the two can share a loop. */
  Updates kickAndDrift(Motion motion, double kick, double drift) {
    for (int axis = 0; axis < motion.dimensions(); axis++) {
      addOverMass(motion, Field.velocity(axis), Field.force(axis), kick);
      add(motion, Field.position(axis), Field.velocity(axis), drift, null);
    }
    return this;
  }

  /** x += v dt. */
  Updates drift(Motion motion, double dt) {
    for (int axis = 0; axis < motion.dimensions(); axis++) {
      add(motion, Field.position(axis), Field.velocity(axis), dt, null);
    }
    return this;
  }

  /** field += force · factor / mass, where the mass is finite. */
  void addOverMass(Motion motion, Field field, Field force, double factor) {
    double mass = motion.isConstant(Field.MASS) ? motion.constant(Field.MASS) : Double.NaN;
    if (Double.isFinite(mass)) {
      add(motion, field, force, factor / mass, null);
    } else {
      add(motion, field, force, factor, motion.read(Field.MASS));
    }
  }

  private void add(
      Motion motion, Field field, Field rate, double factor, double @Nullable [] mass) {
    if (length == queue.size()) {
      queue.add(new Update());
    }
    Update update = queue.get(length++);
    update.before = motion.read(field);
    update.rate = motion.read(rate);
    update.after = motion.overwrite(field);
    update.factor = factor;
    update.mass = mass;
  }

  void run(Motion motion) {
    running = length;
    length = 0;
    motion.parallel(this);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The very same array.
  public void run(int from, int to) {
    int i = 0;
    double[] scanned = null;
    boolean pinned = false;
    while (i < running) {
      Update update = queue.get(i++);
      if (i < running && update.feeds(queue.get(i))) {
        addBoth(update, queue.get(i++), from, to);
      } else if (update.mass == null) {
        add(update.before, update.rate, update.factor, update.after, from, to);
      } else {
        pinned = update.mass == scanned ? pinned : hasPinned(update.mass, from, to);
        scanned = update.mass;
        if (pinned) {
          add(update.before, update.rate, update.factor, update.mass, update.after, from, to);
        } else {
          addToAll(update.before, update.rate, update.factor, update.mass, update.after, from, to);
        }
      }
    }
  }

  private static void addBoth(Update first, Update second, int from, int to) {
    for (int row = from; row < to; row++) {
      double rate = first.before[row] + first.rate[row] * first.factor;
      first.after[row] = rate;
      second.after[row] = second.before[row] + rate * second.factor;
    }
  }

  private static void add(
      double[] before, double[] rate, double factor, double[] after, int from, int to) {
    for (int row = from; row < to; row++) {
      after[row] = before[row] + rate[row] * factor;
    }
  }

  private static void add(
      double[] before,
      double[] rate,
      double factor,
      double[] mass,
      double[] after,
      int from,
      int to) {
    for (int row = from; row < to; row++) {
      boolean pinned = mass[row] == Double.POSITIVE_INFINITY;
      after[row] = pinned ? before[row] : before[row] + rate[row] * (factor / mass[row]);
    }
  }

  private static boolean hasPinned(double[] mass, int from, int to) {
    long heaviest = 0;
    for (int row = from; row < to; row++) {
      heaviest = Math.max(heaviest, Double.doubleToRawLongBits(mass[row]));
    }
    return heaviest >= Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
  }

  /** With no branch, the JVM makes vector code of it. */
  private static void addToAll(
      double[] before,
      double[] rate,
      double factor,
      double[] mass,
      double[] after,
      int from,
      int to) {
    for (int row = from; row < to; row++) {
      after[row] = before[row] + rate[row] * (factor / mass[row]);
    }
  }

  private static final class Update {
    double[] before = {};
    double[] rate = {};
    double[] after = {};
    double @Nullable [] mass;
    double factor;

    /** Whether this one's result is the next one's rate, and neither needs masses. */
    @SuppressWarnings("ReferenceEquality") // The very same array.
    boolean feeds(Update next) {
      return after == next.rate && mass == null && next.mass == null;
    }
  }
}
