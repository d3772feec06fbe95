package dev.mote.core.turns;

import dev.mote.api.Callback;
import dev.mote.api.Field;
import dev.mote.api.Interruption;
import dev.mote.api.Link;
import dev.mote.api.MoteException;
import dev.mote.api.Particle;
import dev.mote.api.Visit;
import dev.mote.api.World;
import dev.mote.core.particles.ParticleFault;
import dev.mote.kernel.call.Draws;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One turn of a function that is called back. It changes the world by hand, but for the removal of
 * its own particle, which waits until the turn ends.
 */
public final class TurnVisit implements Visit, Particle {
  private final World world;
  private final Particle particle;
  private final long stream;
  private int draws;
  private boolean leaving;

  private TurnVisit(World world, Particle particle, long key) {
    this.world = world;
    this.particle = particle;
    stream = Draws.stream(key, (double) particle.id());
  }

  static void take(World world, Particle particle, long key, Callback callback) {
    TurnVisit turn = new TurnVisit(world, particle, key);
    try {
      callback.call(turn);
    } catch (Interruption interruption) {
      throw interruption;
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError thrown) {
      throw new ParticleFault(particle.id(), thrown);
    }
    if (turn.leaving && particle.alive()) {
      particle.remove();
    }
  }

  /** The handle behind the p of a turn; any other particle as it is. */
  public static Particle handleOf(Particle particle) {
    return particle instanceof TurnVisit turn ? turn.particle : particle;
  }

  private static MoteException lacks(String what) {
    return new MoteException("each has no " + what);
  }

  @Override
  public Particle p() {
    return this;
  }

  @Override
  public Particle q() {
    throw lacks("q: it is not a pair stage");
  }

  @Override
  public double r() {
    return 0;
  }

  @Override
  public @Nullable Link link() {
    return null;
  }

  @Override
  public int index() {
    return 0;
  }

  @Override
  public double cellValue() {
    throw lacks("cell: only eachCell does");
  }

  @Override
  public double[] cellCenter() {
    throw lacks("cell: only eachCell does");
  }

  @Override
  public boolean takesTurns() {
    return true;
  }

  @Override
  public double random() {
    return Draws.uniform(stream, draws++);
  }

  @Override
  public double gaussian() {
    return Draws.gaussian(stream, draws++);
  }

  @Override
  public void add(Map<Field, Double> values) {
    world.add(values);
  }

  @Override
  public long id() {
    return particle.id();
  }

  @Override
  public double get(Field field) {
    return particle.get(field);
  }

  @Override
  public void set(Field field, double value) {
    particle.set(field, value);
  }

  @Override
  public void remove() {
    leaving = true;
  }

  @Override
  public boolean alive() {
    return particle.alive();
  }

  @Override
  public double unwrapped(int axis) {
    return particle.unwrapped(axis);
  }

  @Override
  public boolean outside() {
    return particle.outside();
  }
}
