package dev.mote.io.lammps;

import dev.mote.api.Box;
import dev.mote.api.Frame;
import dev.mote.io.text.Decimals;
import java.util.Map;
import java.util.Optional;

/**
 * Files do not say that they are 2D, but LAMMPS then keeps z at 0, in a box that reaches around it.
 */
public final class PlanarCheck {
  private PlanarCheck() {}

  static boolean isInPlane(Map<String, double[]> columns) {
    return LammpsBox.isZero(columns.get("z")) && LammpsBox.isZero(columns.get("vz"));
  }

  /** A warning for a frame that has started a 3D world, though it may come from a 2D run. */
  public static Optional<String> doubt(Frame frame) {
    return frame
        .box()
        .filter(box -> box.dimensions() == 3 && box.origin(2) < 0 && box.max(2) > 0)
        .filter(_ -> frame.count() > 1 && isInPlane(frame.columns()))
        .map(box ->
            "every z is 0, so it may be 2D, but it is loaded as 3D; to choose, start the world before you load it: for 2D, "
                + flatWorld(box));
  }

  private static String flatWorld(Box box) {
    return "world({ size: [%s, %s], origin: [%s, %s], %sedges: ['%s', '%s'] })"
        .formatted(
            Decimals.text(box.size(0)),
            Decimals.text(box.size(1)),
            Decimals.text(box.origin(0)),
            Decimals.text(box.origin(1)),
            box.xy() == 0 ? "" : "tilt: [" + Decimals.text(box.xy()) + "], ",
            box.edge(0).word(),
            box.edge(1).word());
  }
}
