package dev.mote.fluid;

import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.World;
import dev.mote.api.plugin.Callable;
import dev.mote.api.plugin.Option;
import java.util.List;

/**
 * The function {@code pressureAt}: a kernel average over the particles near a point. Each one's
 * pressure is carried to the point along its gradient, since at a wall they all lie on one side.
 */
final class PressureProbe implements Callable {
  /** A line of sight starts this share of the way along, so that a point may lie on a surface. */
  private static final double INSET = 1e-3;

  private final Liquid liquid;
  private final World world;

  PressureProbe(Liquid liquid) {
    this.liquid = liquid;
    world = liquid.world;
  }

  @Override
  public Object call(List<Object> arguments) {
    double[] place = coordinates(arguments);
    Point point = Point.of(place);
    double sum = 0;
    double weights = 0;
    for (Particle particle : world.near(point, liquid.smoothing.range())) {
      Point there = Point.of(particle);
      double[] way = world.offset(point, there);
      double[] start = new double[way.length];
      double squared = 0;
      double pressure = particle.get(liquid.pressure);
      for (int axis = 0; axis < way.length; axis++) {
        start[axis] = place[axis] + INSET * way[axis];
        squared += way[axis] * way[axis];
        pressure += particle.get(liquid.push.get(axis)) * way[axis] / liquid.volume;
      }
      if (world.visible(Point.of(start), there)) {
        double weight = liquid.smoothing.share(Math.sqrt(squared));
        sum += weight * pressure;
        weights += weight;
      }
    }
    return sum > 0 ? sum / weights : 0;
  }

  private static double[] coordinates(List<Object> arguments) {
    return switch (arguments.size() == 1 ? arguments.getFirst() : null) {
      case double[] numbers -> numbers;
      case List<?> items ->
          items.stream()
              .mapToDouble(item -> Option.asNumber("a point's coordinate", item))
              .toArray();
      case null, default -> throw new MoteException("pressureAt takes one point, such as [1, 0]");
    };
  }
}
