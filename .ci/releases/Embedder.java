import static dev.mote.api.Field.FX;
import static dev.mote.api.Field.FY;
import static dev.mote.api.Field.VX;
import static dev.mote.api.Field.X;
import static dev.mote.api.Field.Y;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Obstacle;
import dev.mote.api.Particle;
import dev.mote.api.Point;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.Mote;
import java.util.Map;

/** A program that uses the engine as a library, and prints lines for compare.awk. */
public final class Embedder {
  public static void main(String[] arguments) {
    try (Engine engine = Mote.engine(Engine.Settings.defaults().withSeed(5))) {
      World world = engine.newWorld(WorldOptions.of(Box.of(9, 9).withEdges(Edge.WALL)));
      world.add(60, (p, _) -> {
        p.set(X, 9 * engine.random());
        p.set(Y, 3 + 6 * engine.random());
      });
      world.thermalize(1);
      world.link("rope", world.particles().getFirst(), world.particles().getLast(), Map.of());
      world.obstacle("post", new Obstacle.Shape.Ball(new double[] {4, 1}, 1.5));
      world.repel("contact", 1, (r, _, _) -> r.neg().add(1).mul(40));
      world.force("drag", p -> p.add(FX, p.get(VX).mul(-0.5)));
      world.plain().force("weight", p -> p.add(FY, -3));
      world.move();
      world.step(20);
      world = engine.restore(engine.checkpoint());
      world.step(20);

      for (Particle p : world.particles()) {
        System.out.println("x " + p.id() + "\t" + p.x() + "\ny " + p.id() + "\t" + p.y());
      }
      System.out.println("links\t" + world.links("rope").size());
      System.out.println("near\t" + world.near(Point.of(4, 5), 2).size());
      System.out.println("pressure\t" + world.measure().pressure());
    }
  }
}
