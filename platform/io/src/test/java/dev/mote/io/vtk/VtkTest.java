package dev.mote.io.vtk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.api.Box;
import dev.mote.api.Edge;
import dev.mote.api.Engine;
import dev.mote.api.Field;
import dev.mote.api.Particle;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.Mote;
import dev.mote.io.BuiltInFormats;
import dev.mote.io.FileStorage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VtkTest {
  @TempDir Path folder;

  @Test
  void anIndexLeadsToParticlesAndLinks() throws Exception {
    Path index = folder.resolve("a&b.pvd");
    try (Engine engine = Mote.engine(Engine.Settings.defaults())) {
      BuiltInFormats.install(engine);
      World world = engine.newWorld(WorldOptions.of(Box.of(10, 10).withEdges(Edge.WRAP)));
      Particle a = world.add(Map.of(Field.X, 0.1, Field.Y, 2.0, Field.VY, -3.0));
      Particle b = world.add(Map.of(Field.X, 9.0, Field.MASS, Double.POSITIVE_INFINITY));
      world.link("bonds", a, b, Map.of());
      new FileStorage(engine).save(index);
    }
    assertThat(find(index, "//DataSet/@timestep")).isEqualTo("0.0");
    Path frame = folder.resolve(find(index, "//DataSet/@file"));
    assertThat(frame).hasFileName("a&b-000000.vtu");
    assertThat(array(frame, "position")).isEqualTo(doubles(0.1, 2, 0, 9, 0, 0));
    assertThat(array(frame, "velocity")).isEqualTo(doubles(0, -3, 0, 0, 0, 0));
    assertThat(array(frame, "mass")).isEqualTo(doubles(1, Double.POSITIVE_INFINITY));
    assertThat(array(frame, "types")).isEqualTo(ByteBuffer.wrap(new byte[] {1, 1, 3}));
    assertThat(array(frame, "wrapped")).isEqualTo(ByteBuffer.wrap(new byte[] {0, 0, 1}));
    long[] ends = new long[4];
    array(frame, "connectivity").asLongBuffer().get(ends);
    assertThat(ends).containsExactly(0, 1, 0, 1);
  }

  private static String find(Path file, String path) throws Exception {
    var document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
    return XPathFactory.newInstance().newXPath().evaluate(path, document).strip();
  }

  private static ByteBuffer array(Path file, String name) throws Exception {
    byte[] bytes = Base64.getDecoder().decode(find(file, "//DataArray[@Name='" + name + "']"));
    ByteBuffer array = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    assertThat(array.getLong()).isEqualTo(bytes.length - Long.BYTES);
    return array;
  }

  private static ByteBuffer doubles(double... values) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Double.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().put(values);
    return bytes;
  }
}
