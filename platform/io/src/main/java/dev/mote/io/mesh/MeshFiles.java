package dev.mote.io.mesh;

import dev.mote.api.Meshes;
import dev.mote.api.MoteException;
import dev.mote.api.Obstacle.Geometry;
import dev.mote.io.file.FileName;
import dev.mote.io.file.FileTask;
import dev.mote.io.file.InputFile;
import dev.mote.io.text.TextLines;
import java.io.IOException;
import java.nio.file.Path;

/** Chooses a mesh file's reader by its extension. */
public final class MeshFiles implements Meshes.Reader {
  @Override
  public Geometry.Mesh read(Path file) {
    return new FileTask("load", file).get(() -> readWhole(file));
  }

  private static Geometry.Mesh readWhole(Path file) throws IOException {
    String extension = FileName.normal(FileName.of(file).dotExtension());
    if (!extension.equals(".stl") && !extension.equals(".obj")) {
      throw new MoteException("the name of a mesh file must end in .stl or .obj");
    }
    // These readers give no warnings.
    try (InputFile source = new InputFile(file, _ -> {})) {
      MeshBuilder mesh = new MeshBuilder();
      if (extension.equals(".obj")) {
        new ObjReader(new TextLines(source), mesh).read();
      } else if (BinaryStlReader.recognises(source.bytes())) {
        new BinaryStlReader(source.bytes(), mesh).read();
      } else {
        new TextStlReader(new TextLines(source), mesh).read();
      }
      return mesh.build();
    }
  }
}
