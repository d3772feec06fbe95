package dev.mote.core.world;

import dev.mote.api.MoteException;
import dev.mote.api.Obstacle;
import dev.mote.api.Require;
import dev.mote.core.solids.Solid;
import java.util.Arrays;

/** The obstacle of one name. It follows redefinitions. */
record ObstacleReference(CoreWorld world, String name) implements Obstacle {
  private Solid solid() {
    return world
        .state()
        .solids
        .find(name)
        .orElseThrow(() -> new MoteException("obstacle '" + name + "' has been removed"));
  }

  @Override
  public Shape shape() {
    return solid().shape();
  }

  @Override
  public double bounce() {
    return solid().bounce;
  }

  @Override
  public double friction() {
    return solid().friction;
  }

  @Override
  public double[] velocity() {
    return Arrays.copyOf(solid().velocity, world.dimensions());
  }

  @Override
  public void setVelocity(double... velocity) {
    world.requireChangeable("change an obstacle");
    world.box().requireOnePerAxis("velocity", velocity.length);
    Arrays.stream(velocity).forEach(part -> Require.finite("velocity", part));
    world.state().solids.setVelocity(solid(), velocity);
  }

  @Override
  public double[] impulse() {
    return Arrays.copyOf(solid().impulse, world.dimensions());
  }

  @Override
  public double[] force() {
    return Arrays.copyOf(solid().load, world.dimensions());
  }

  @Override
  public double[] torque() {
    return Arrays.copyOfRange(solid().load, world.dimensions() == 2 ? 5 : 3, 6);
  }

  @Override
  public double distance(double... point) {
    world.box().requireOnePerAxis("a point", point.length);
    return solid().distance(point);
  }

  @Override
  public void remove() {
    world.requireChangeable("remove an obstacle");
    world.state().solids.remove(solid());
    world.state().grids.noteObstacles();
  }
}
