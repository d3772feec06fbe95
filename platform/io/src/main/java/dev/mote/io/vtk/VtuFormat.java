package dev.mote.io.vtk;

import dev.mote.api.plugin.Destination;
import dev.mote.api.plugin.Format;
import java.io.Writer;

/** One frame, as VTK's unstructured grid. */
public final class VtuFormat implements Format.Writing {
  @Override
  public String name() {
    return "vtu";
  }

  @Override
  public String help() {
    return "particles as points and links as lines, for ParaView";
  }

  @Override
  public Writer writer(Destination destination) {
    return world -> new VtuWriter(world, destination.bytes()).write();
  }
}
