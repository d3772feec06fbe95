import dev.mote.api.Checkpoint;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Link;
import dev.mote.api.Obstacle;
import dev.mote.api.Obstacle.Shape.Ball;
import dev.mote.api.Obstacle.Shape.Block;
import dev.mote.api.Obstacle.Shape.Segment;
import dev.mote.api.Parameter;
import dev.mote.api.World;
import dev.mote.api.plugin.Destination;
import dev.mote.api.plugin.Format;
import java.io.PrintWriter;
import java.util.List;

/** A format that lists what the Java API shows of a world, as lines for compare.awk. */
public final class Report implements Format.Writing {
  @Override
  public String name() {
    return "report";
  }

  @Override
  public String help() {
    return "Lists the values of a world, one on each line.";
  }

  @Override
  public Format.Writer writer(Destination destination) {
    return world -> {
      Lines lines = new Lines(new PrintWriter(destination.text()));
      lines.world(world);
      lines.engine(destination.engine());
    };
  }

  private record Lines(PrintWriter out) {
    void world(World world) {
      list("species", world.species());
      list("fields", world.fields().stream().map(Field::name).toList());
      list("link sets", world.linkSets());
      list("obstacles", world.obstacles().stream().map(Obstacle::name).toList());
      for (Field field : world.fields()) {
        numbers("column " + field.name(), world.column(field));
      }
      world.obstacles().forEach(this::obstacle);
      for (String set : world.linkSets()) {
        List<Link> links = world.links(set);
        list(set + " ends", links.stream().map(link -> link.a().id() + "-" + link.b().id()).toList());
        for (String name : links.isEmpty() ? List.<String>of() : links.getFirst().names()) {
          list(set + " " + name, links.stream().map(link -> link.get(name)).toList());
        }
      }
    }

    void obstacle(Obstacle obstacle) {
      String key = "obstacle " + obstacle.name();
      list(key + " surface", List.of(obstacle.bounce(), obstacle.friction()));
      numbers(key + " velocity", obstacle.velocity());
      numbers(key + " impulse", obstacle.impulse());
      switch (obstacle.shape()) {
        case Ball(double[] center, double radius) -> {
          numbers(key + " center", center);
          numbers(key + " radius", radius);
        }
        case Block(double[] min, double[] max) -> {
          numbers(key + " min", min);
          numbers(key + " max", max);
        }
        case Segment(double[] from, double[] to) -> {
          numbers(key + " from", from);
          numbers(key + " to", to);
        }
        default -> throw new IllegalStateException("no report for the shape of " + key);
      }
    }

    void engine(Engine engine) {
      for (Parameter parameter : engine.parameters().list()) {
        list(
            "parameter " + parameter.name(),
            List.of(parameter.value(), parameter.min(), parameter.max(), parameter.step()));
      }
      list("records", List.copyOf(engine.records().last().keySet()));
      for (String name : engine.records().last().keySet()) {
        var history = engine.records().history(name);
        list("record steps " + name, history.stream().map(sample -> sample.step()).toList());
        list("record values " + name, history.stream().map(sample -> sample.value()).toList());
      }
      Checkpoint checkpoint = engine.checkpoint();
      for (String name : checkpoint.texts("memories")) {
        numbers("memory " + name, checkpoint.numbers("memory." + name));
      }
    }

    /** With no length, since a later behaviour may remember more. */
    void numbers(String key, double... values) {
      for (int i = 0; i < values.length; i++) {
        out.println(key + " " + i + "\t" + values[i]);
      }
    }

    void list(String key, List<?> values) {
      out.println(key + " length\t" + values.size());
      for (int i = 0; i < values.size(); i++) {
        out.println(key + " " + i + "\t" + values.get(i));
      }
    }
  }
}
