package dev.mote.api.view;

import dev.mote.api.MoteException;
import dev.mote.api.Require;
import java.util.List;

/**
 * How to draw a world. It changes no bit of a run.
 *
 * @param color a field's name, {@code speed}, or empty for plain blue
 * @param range the values at the two ends of the colour scale, or empty to follow the particles
 * @param cells whether grid cells redden with the particles that they hold
 * @param radii whether particles have their true radii, or are dots
 * @param zoom 1 fits the box
 * @param center the point in the middle of the picture, or empty for the box's
 * @param azimuth in 3D: the camera's turn about the z axis, which points up, in degrees
 * @param elevation in 3D: the camera's angle above the xy plane, in degrees
 * @param width of a saved picture, in pixels; its height follows the scene
 * @param rate the steps a second at which the viewer starts
 */
public record View(
    String color,
    List<Double> range,
    boolean cells,
    boolean radii,
    double zoom,
    List<Double> center,
    double azimuth,
    double elevation,
    int width,
    double rate) {
  /** Blue dots on reddening cells. */
  public static final View DEFAULT =
      new View("", List.of(), true, false, 1, List.of(), 30, 25, 960, 120);

  private static final int NARROWEST = 64;
  private static final int WIDEST = 8192;

  public View {
    range = List.copyOf(range);
    center = List.copyOf(center);
    range.forEach(end -> Require.finite("each end of range", end));
    center.forEach(coordinate -> Require.finite("each element of center", coordinate));
    if (!range.isEmpty() && !(range.size() == 2 && range.get(0) < range.get(1))) {
      throw new MoteException("the view's range must be [least, most], with least below most");
    }
    Require.positive("zoom", zoom);
    Require.finite("azimuth", azimuth);
    Require.finite("elevation", elevation);
    Require.positive("rate", rate);
    if (width < NARROWEST || width > WIDEST) {
      throw Require.refusal("width", "from " + NARROWEST + " to " + WIDEST, width);
    }
  }

  /** The same view, coloured by something else over the particles' own range. */
  public View withColor(String color) {
    return color.equals(this.color)
        ? this
        : new View(color, List.of(), cells, radii, zoom, center, azimuth, elevation, width, rate);
  }
}
