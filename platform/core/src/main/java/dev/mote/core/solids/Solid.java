package dev.mote.core.solids;

import dev.mote.api.Obstacle;
import java.util.Arrays;

/** One obstacle. Its vectors have three parts, of which the last is 0 in 2D. */
public final class Solid {
  public final String name;
  public final double bounce;
  public final double friction;
  public final double[] velocity = new double[3];
  public final double[] impulse = new double[3];

  /** The momentum and the angular momentum that it took in the last step, over dt. */
  public final double[] load = new double[Loads.PARTS];

  final double[] centre = new double[3];
  final ConvexShape form;

  /** Its velocity, impulse and centre as the step began. */
  private final double[] saved = new double[15];

  Solid(String name, ConvexShape form, double bounce, double friction) {
    this.name = name;
    this.form = form;
    this.bounce = bounce;
    this.friction = friction;
    System.arraycopy(form.centre, 0, centre, 0, 3);
  }

  public Obstacle.Shape shape() {
    return form.at(centre);
  }

  public double distance(double[] point) {
    double[] relative = Arrays.copyOf(point, 3);
    Arrays.setAll(relative, axis -> relative[axis] - centre[axis]);
    return form.distance(relative, new double[3]);
  }

  void save() {
    System.arraycopy(velocity, 0, saved, 0, 3);
    System.arraycopy(impulse, 0, saved, 3, 3);
    System.arraycopy(centre, 0, saved, 6, 3);
    System.arraycopy(load, 0, saved, 9, 6);
  }

  void restore() {
    System.arraycopy(saved, 0, velocity, 0, 3);
    System.arraycopy(saved, 3, impulse, 0, 3);
    System.arraycopy(saved, 6, centre, 0, 3);
    System.arraycopy(saved, 9, load, 0, 6);
  }
}
