package dev.mote.io.mesh;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mote.api.Meshes;
import dev.mote.api.MoteException;
import dev.mote.api.Obstacle.Geometry.Mesh;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** STL and OBJ files, as programs write them and as accidents leave them. */
class MeshFilesTest {
  /** Two triangles that make a rectangle of 2 by 3. */
  private static final float[] CORNERS = {0, 0, 1, 2, 0, 1, 2, 3, 1, 0, 0, 1, 2, 3, 1, 0, 3, 1};

  private static final String STL =
      """
      solid a plate
        facet normal 0 0 1
          outer loop
            vertex 0 0 1
            vertex 2.0e+000 -0 1
            vertex 2 3 1
          endloop
        endfacet
        facet normal nan -1.#IND 0
          outer loop
            vertex 0 0 1
            vertex 2 3 1
            vertex 0 3 1
          endloop
        endfacet
      endsolid a plate
      """;
  private static final String POINTS = "v 0 0 1\nv 2 0 1\nv 2 3 1\nv 0 3 1\n";

  @TempDir private Path folder;

  private Mesh read(String name, byte[] content) throws IOException {
    return Meshes.read(Files.write(folder.resolve(name), content));
  }

  private Mesh read(String name, String text) throws IOException {
    return read(name, text.getBytes(UTF_8));
  }

  private static byte[] binary(String header, int count, byte[] tail) {
    ByteBuffer file = ByteBuffer.allocate(184 + tail.length).order(ByteOrder.LITTLE_ENDIAN);
    file.put("%-80s".formatted(header).getBytes(UTF_8)).putInt(count);
    for (int triangle = 0; triangle < 2; triangle++) {
      file.putFloat(Float.NaN).putFloat(0).putFloat(-1);
      for (int at = 0; at < 9; at++) {
        file.putFloat(CORNERS[9 * triangle + at]);
      }
      file.putShort((short) 0x7fff);
    }
    return file.put(tail).array();
  }

  private static void assertPlate(Mesh mesh) {
    assertThat(mesh.vertices()).containsExactly(0, 0, 1, 2, 0, 1, 2, 3, 1, 0, 3, 1);
    assertThat(mesh.triangles()).hasSize(6);
    assertThat(area(mesh)).isEqualTo(6);
  }

  /** Triangles that overlap, or that stick out of their face, make this too large. */
  private static double area(Mesh mesh) {
    double area = 0;
    double[] at = mesh.vertices();
    for (int t = 0; t < mesh.triangles().length; t += 3) {
      int a = 3 * mesh.triangles()[t];
      int b = 3 * mesh.triangles()[t + 1];
      int c = 3 * mesh.triangles()[t + 2];
      double squared = 0;
      for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        double part =
            (at[b + i] - at[a + i]) * (at[c + j] - at[a + j])
                - (at[b + j] - at[a + j]) * (at[c + i] - at[a + i]);
        squared += part * part;
      }
      area += Math.sqrt(squared) / 2;
    }
    return area;
  }

  private void assertRefused(String name, byte[] content, String words) {
    assertThatThrownBy(() -> read(name, content))
        .isInstanceOfSatisfying(
            MoteException.class, refusal -> assertThat(refusal.describe()).contains(name, words));
  }

  private void assertRefused(String name, String text, String words) {
    assertRefused(name, text.getBytes(UTF_8), words);
  }

  @Test
  void textStlReadsInEverySpelling() throws IOException {
    for (String text :
        List.of(
            STL,
            STL.toUpperCase(Locale.ROOT).replace("\n", "\r\n") + "\u001a",
            "\ufeff" + STL.strip(),
            STL.replace("end", "end "),
            STL.replaceAll("\n +(?=[ove])", " "),
            STL.replace("  facet normal nan", "endsolid\nsolid b\ncolor 1 0 0\nfacet normal 0"))) {
      assertPlate(read("plate.STL", text));
    }
    assertPlate(read("wide.stl", STL.getBytes(UTF_16)));
  }

  @Test
  void binaryStlReadsWithAnyHeaderAndHarmlessEndings() throws IOException {
    for (String header : List.of("", "solid plate", "solid p\nfacet normal 0 0 1\n")) {
      for (String tail : List.of("", "\r\n", "\0".repeat(500), "endsolid " + "name ".repeat(20))) {
        assertPlate(read("plate.stl", binary(header, 2, tail.getBytes(UTF_8))));
      }
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(binary("solid", 2, new byte[0]));
    }
    assertPlate(read("plate.stl.gz", packed.toByteArray()));
  }

  @Test
  void anStlFileThatIsCutAnywhereIsRefused() {
    byte[] whole = binary("solid plate", 2, new byte[0]);
    for (int length = 0; length < whole.length; length++) {
      assertRefused("cut.stl", Arrays.copyOf(whole, length), "");
    }
    for (int length = 0; length < STL.indexOf("endsolid") + "endsolid".length(); length++) {
      assertRefused("cut.stl", STL.substring(0, length), "");
    }
    assertRefused("cut.stl", Arrays.copyOf(whole, 150), "cut off in triangle 2 of the 2");
    assertRefused("cut.stl", STL.replace("endsolid a plate\n", ""), ":15: the file is cut off");
  }

  @Test
  void damagedStlIsRefusedWithItsPlace() {
    byte[] none = {};
    assertRefused("a.stl", binary("", 1, none), "counts 1 triangles, but more data follows");
    assertRefused("a.stl", binary("", 0, none), "counts 0 triangles, but more data follows");
    assertRefused(
        "a.stl", binary("solid", -1, none), "4294967295 triangles, and the limit is 1000000");
    byte[] infinite = binary("", 2, none);
    ByteBuffer.wrap(infinite).order(ByteOrder.LITTLE_ENDIAN).putFloat(150, Float.NaN);
    assertRefused("a.stl", infinite, "triangle 2 has the coordinate NaN");
    assertRefused("a.stl", STL.replace("0 3 1", "0 nan 1"), ":13: a vertex's y must be a finite");
    assertRefused("a.stl", STL.replace("vertex 0 3 1", ""), ":15: a facet needs 3 vertices");
    assertRefused("a.stl", "solid\nendsolid\n", "it has no triangles");
    assertRefused("a.stl", "<html>\n", ":1: an STL file must have 'solid' here, not '<html>'");
    assertRefused("a.step", STL, "must end in .stl or .obj");
  }

  @Test
  void objReadsInEverySpelling() throws IOException {
    for (String text :
        List.of(
            POINTS + "f 1 2 3 4",
            POINTS + "vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\nf 1//1 3//1 4/1\n",
            POINTS + "f -4 -3 \\\n -2\\\n -1 # a quad\n",
            "# plate\r\nmtllib a.mtl\r\no p\r\n"
                + POINTS
                + "g a b\nusemtl m\ns off\nf 1 2 3 4\nl 1 2\n",
            POINTS.replace("\n", " 0.5 0.5 1\n") + "f 1 2 3 4\n",
            "v 9 9 9\nv 0 0 1\nv 2 0 1\nv 2 3 1\nf -3 -2 -1\nv 0 3 1\nf 2 -2 -1\n")) {
      assertPlate(read("plate.obj", text));
    }
  }

  @Test
  void aConcaveFaceIsCoveredExactlyFromAnyCornerAndInAnyPlane() throws IOException {
    // A comb with a corner in the middle of one side, and a frame that is slit to its hole.
    int[] comb = {0, 0, 3, 0, 5, 0, 5, 3, 4, 3, 4, 1, 3, 1, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3};
    int[] frame = {0, 0, 4, 0, 4, 3, 0, 3, 0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1};
    for (int[] outline : List.of(comb, frame)) {
      int count = outline.length / 2;
      for (String plane :
          List.of("v %d %d 7\n", "v 7 %d %d\n", "v %2$d 7 %1$d\n", "v %2$d %1$d 7\n")) {
        for (int first = 0; first < count; first++) {
          StringBuilder points = new StringBuilder();
          StringBuilder face = new StringBuilder("f");
          for (int i = 0; i < count; i++) {
            points.append(plane.formatted(outline[2 * i], outline[2 * i + 1]));
            face.append(' ').append(1 + (first + i) % count);
          }
          assertThat(area(read("face.obj", points + face.toString()))).isCloseTo(11, within(1e-12));
        }
      }
    }
  }

  @Test
  void damagedObjIsRefusedWithItsPlace() {
    assertRefused("a.obj", POINTS + "f 1 2 5\n", ":5: there is no vertex 5");
    assertRefused("a.obj", POINTS + "f 0 1 2\n", ":5: there is no vertex 0");
    assertRefused("a.obj", POINTS + "f -5 1 2\n", ":5: there is no vertex -5");
    assertRefused("a.obj", POINTS + "f 1 2 2.5\n", ":5: a corner must be a vertex's number");
    assertRefused("a.obj", POINTS + "f 1 2\n", ":5: a face needs 3 to 10000 corners");
    assertRefused("a.obj", POINTS + "f 1 2 3", ":5: the file seems to be cut off");
    assertRefused("a.obj", POINTS + "f 1 2 3 \\\n", ":5: the file is cut off");
    assertRefused("a.obj", "v 0 0\n", ":1: a vertex needs 3 coordinates");
    assertRefused("a.obj", "v 0 0 NaN\n", ":1: a vertex must have finite numbers, not 'NaN'");
    assertRefused("a.obj", POINTS + "surf 0 1 0 1 1 2 3 4\n", ":5: a curved surface");
    assertRefused("a.obj", STL, ":1: 'solid' is not a statement of OBJ");
    assertRefused("a.obj", POINTS, "it has no triangles");
    assertRefused(
        "a.obj", POINTS + ("f" + " 1".repeat(10_000) + "\n").repeat(101), "the limit of 1000000");
  }
}
