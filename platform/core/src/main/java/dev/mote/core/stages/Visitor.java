package dev.mote.core.stages;

import dev.mote.api.Callback;
import dev.mote.api.Field;
import dev.mote.api.Interruption;
import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.StageKind;
import dev.mote.api.StageSpec;
import dev.mote.api.Visit;
import dev.mote.core.particles.ParticleFault;
import dev.mote.core.space.Lists;
import dev.mote.kernel.call.Distances;
import dev.mote.kernel.call.Draws;
import dev.mote.kernel.call.Iteration;
import dev.mote.kernel.call.Purpose;
import dev.mote.kernel.call.Slots;
import dev.mote.kernel.call.Workspace;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Does on one thread, by calling a {@link Callback}, what a kernel does with a formula. */
final class Visitor implements Visit {
  /**
   * The step of a numerical derivative, as a share of r: it balances rounding against curvature.
   */
  private static final double DIFFERENCE = 0x1p-13;

  private final Pass pass;
  private final boolean measuring;
  private final Workspace workspace;
  private final OwnView p;
  private final NeighbourView q;
  private final LinkView link;
  private final double[] apart = new double[3];
  private final double[] sums = new double[3];
  private Callback callback = visit -> 0;
  private StageKind kind = StageKind.EACH;
  private boolean shift;
  private int firstRow;
  private double range;
  private double r;
  private int draws;

  Visitor(Pass pass, Purpose purpose, Workspace workspace) {
    this.pass = pass;
    this.measuring = purpose == Purpose.MEASURE;
    this.workspace = workspace;
    p = new OwnView(pass);
    q = new NeighbourView(pass, p);
    link = new LinkView(pass, workspace, p, q);
  }

  void start(StageSpec spec, Callback callback, int firstRow) {
    this.callback = callback;
    this.firstRow = firstRow;
    kind = spec.kind();
    shift = spec.shift();
    p.start(kind);
    q.start(kind);
  }

  void visit(int row) {
    p.row = row;
    try {
      Lists lists = pass.lists;
      if (lists != null) {
        visitPairs(lists, row);
      } else if (kind == StageKind.TOTAL) {
        p.store(Slots.ENERGY, call(0));
      } else if (call(0) != 0 && kind == StageKind.CULL) {
        p.store(Slots.REMOVED, 1);
      }
    } catch (Interruption interruption) {
      throw interruption;
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError thrown) {
      throw new ParticleFault(p.id(), thrown);
    }
  }

  private void visitPairs(Lists lists, int row) {
    int dimensions = pass.scene.box().dimensions();
    int[] others = lists.chunkOf(row).rows;
    sums[0] = sums[1] = sums[2] = 0;
    for (int i = lists.start(row), end = lists.end(row); i < end; i++) {
      q.row = others[i];
      for (int axis = 0; axis < dimensions; axis++) {
        apart[axis] = pass.inputs.arrays[Slots.site(axis)][row] - q.stored(Slots.site(axis));
      }
      double squared = Distances.squared(apart[0], apart[1], apart[2]);
      if (isPair(row, squared)) {
        visitPair(Math.sqrt(squared), dimensions);
      }
    }
    if (measuring) {
      p.store(Slots.ENERGY, sums[0]);
      p.store(Slots.VIRIAL, sums[1]);
    } else if (kind.isLaw()) {
      for (int axis = 0; axis < dimensions; axis++) {
        p.store(Slots.of(Field.force(axis)), p.get(Field.force(axis)) + sums[axis]);
      }
    }
  }

  private boolean isPair(int row, double squared) {
    range = pass.uniforms.range;
    if (pass.pairing instanceof Iteration.Listed listed) {
      return pass.inputs.arrays[listed.ownerSlot()][q.row] == row;
    } else if (pass.pairing instanceof Iteration.InContact) {
      range = pass.inputs.arrays[Slots.of(Field.RADIUS)][row] + q.stored(Slots.of(Field.RADIUS));
      return Math.sqrt(squared) < range && q.row != row;
    }
    return squared < pass.uniforms.squaredLimit && q.row != row;
  }

  /** The sums are the force along each axis, or when measuring the energy and the virial. */
  private void visitPair(double distance, int dimensions) {
    if (measuring && kind.isLaw()) {
      sums[0] += kind == StageKind.REPEL ? 0 : call(distance) - (shift ? call(range) : 0);
      sums[1] += distance > 0 ? push(distance) * distance : 0;
    } else if (measuring) {
      double x = p.get(Field.FX);
      double y = p.get(Field.FY);
      double z = p.get(Field.FZ);
      call(distance);
      sums[1] +=
          (p.get(Field.FX) - x) * apart[0]
              + (p.get(Field.FY) - y) * apart[1]
              + (p.get(Field.FZ) - z) * apart[2];
    } else if (!kind.isLaw()) {
      if (call(distance) != 0 && kind == StageKind.WHERE) {
        // As a kernel reports a candidate.
        workspace.append(p.get(Field.ID));
        workspace.append(0);
        workspace.append(q.get(Field.ID));
        workspace.append(distance);
      }
    } else if (distance > 0) {
      double perLength = push(distance) / distance;
      for (int axis = 0; axis < dimensions; axis++) {
        sums[axis] += perLength * apart[axis];
      }
    }
  }

  /** A potential's slope comes from differences of fourth order, which stay inside the range. */
  private double push(double at) {
    if (kind == StageKind.REPEL) {
      return call(at);
    }
    double h = Math.scalb(DIFFERENCE, Math.getExponent(at));
    if (at + 2 * h < range) {
      return (8 * (call(at - h) - call(at + h)) - (call(at - 2 * h) - call(at + 2 * h))) / (12 * h);
    }
    double here = call(at);
    double near = 48 * (call(at - h) - here) - 36 * (call(at - 2 * h) - here);
    return (near + 16 * (call(at - 3 * h) - here) - 3 * (call(at - 4 * h) - here)) / (12 * h);
  }

  private double call(double distance) {
    r = distance;
    draws = 0;
    return callback.call(this);
  }

  @Override
  public Particle p() {
    return p;
  }

  @Override
  public Particle q() {
    if (!kind.isPair()) {
      throw new MoteException(kind.word() + " has no q: it is not a pair stage");
    }
    return q;
  }

  @Override
  public @Nullable Link link() {
    return pass.pairing instanceof Iteration.Listed listed && !listed.numbers().isEmpty()
        ? link
        : null;
  }

  @Override
  public double r() {
    return r;
  }

  @Override
  public int index() {
    return p.row - firstRow;
  }

  @Override
  public double random() {
    return Draws.uniform(stream(), draws++);
  }

  @Override
  public double gaussian() {
    return Draws.gaussian(stream(), draws++);
  }

  private long stream() {
    long key = pass.uniforms.randomKey;
    return kind.isPair()
        ? Draws.stream(key, p.get(Field.ID), q.get(Field.ID))
        : Draws.stream(key, p.get(Field.ID));
  }

  @Override
  public void add(Map<Field, Double> values) {
    kind.checkAdd();
    values.keySet().forEach(pass.scene.particles::require);
    Births.request(workspace, p.get(Field.ID), values);
  }
}
