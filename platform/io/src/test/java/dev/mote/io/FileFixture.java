package dev.mote.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mote.api.Box;
import dev.mote.api.Engine;
import dev.mote.api.Frame;
import dev.mote.api.MoteException;
import dev.mote.api.World;
import dev.mote.api.WorldOptions;
import dev.mote.core.Mote;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** An engine with the built-in formats, whose warnings are kept. */
final class FileFixture implements AutoCloseable {
  final List<String> warnings = new ArrayList<>();
  final Engine engine = Mote.engine(Engine.Settings.defaults().withWarnings(warnings::add));
  final FileStorage storage = new FileStorage(engine);

  FileFixture() {
    BuiltInFormats.install(engine);
  }

  World world() {
    return engine.world().orElseThrow();
  }

  double[] column(String name) {
    return world().column(world().field(name));
  }

  Map<String, double[]> columns() {
    Map<String, double[]> columns = new LinkedHashMap<>();
    world().fields().forEach(field -> columns.put(field.name(), world().column(field)));
    return columns;
  }

  long load(Path file, String text) throws IOException {
    return storage.load(Files.writeString(file, text));
  }

  /** The error for a file that must be refused. */
  String refusal(Path file, byte[] bytes) throws IOException {
    Files.write(file, bytes);
    MoteException refusal = catchThrowableOfType(MoteException.class, () -> storage.load(file));
    assertThat(engine.world()).isEmpty();
    return refusal.describe();
  }

  /** Starts a world of four particles whose numbers and names are hard to write. */
  World awkward(Box box, List<String> species) {
    Random random = new Random(8);
    Map<String, double[]> columns = new LinkedHashMap<>();
    columns.put("id", new double[] {2, 7, 9, 0x1p40});
    columns.put("type", new double[] {1, 0, 5, 1});
    for (String name : List.of("x", "y", "z", "vx", "fy", "mass", "X", "Z", "pos", "species_")) {
      columns.put(name, random.doubles(4).toArray());
    }
    if (box.dimensions() == 2) {
      columns.remove("z");
    }
    columns.put("species", new double[] {-0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e-320});
    columns.put("größe", new double[] {1e22, -1e-7, 12_345_678.5, 0.123456});
    return engine.newWorld(WorldOptions.of(box), Frame.of(columns).withSpecies(species));
  }

  /** Saves the world, and checks that another engine loads the same particles without a word. */
  Box roundTrip(Path file) {
    storage.save(file);
    try (FileFixture other = new FileFixture()) {
      other.storage.load(file);
      assertThat(other.columns().keySet()).containsExactlyElementsOf(columns().keySet());
      columns()
          .forEach((name, values) -> assertThat(other.column(name)).as(name).isEqualTo(values));
      assertThat(other.world().species()).isEqualTo(world().species());
      assertThat(other.warnings).isEmpty();
      return other.world().box();
    }
  }

  static byte[] gzip(String head, String repeated, int times) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write((head + repeated.repeat(times)).getBytes(UTF_8));
    }
    return packed.toByteArray();
  }

  @Override
  public void close() {
    engine.close();
  }
}
