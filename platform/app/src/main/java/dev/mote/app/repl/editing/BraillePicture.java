package dev.mote.app.repl.editing;

import dev.mote.api.Box;
import dev.mote.api.World;
import java.util.HashMap;
import java.util.Map;

/**
 * A world in braille dots, seen along z with y upwards. A character is two dots wide and four high,
 * which makes the dots square in most fonts.
 */
public final class BraillePicture {
  /** Unicode's bit for each dot, by row and then column. */
  private static final int[] DOT_BITS = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};

  private static final int BLANK_BRAILLE = 0x2800;

  /** From the 256-colour palette: light blue dots, on black that turns red. */
  private static final int BLUE = 75;

  private static final int[] REDS = {16, 52, 88, 124, 160};

  private final Box box;
  private final int columns;
  private final int rows;
  private final int[] dots;
  private final double cellWidth;
  private final double cellHeight;
  private final Map<Cell, Integer> occupancy = new HashMap<>();
  private long outside;

  private record Cell(long x, long y) {}

  private BraillePicture(World world, int mostColumns, int mostRows) {
    box = world.box();
    double aspect = box.size(0) / box.size(1);
    columns = Math.clamp(Math.round(2 * mostRows * aspect), 1, mostColumns);
    rows = Math.clamp(Math.round(columns / aspect / 2), 1, mostRows);
    dots = new int[columns * rows];
    // A cell smaller than a character could not be seen.
    double cell = world.options().cell().orElse(box.size(1) / rows);
    cellWidth = Math.max(cell, box.size(0) / columns);
    cellHeight = Math.max(cell, box.size(1) / rows);
    double[] x = world.column(world.field("x"));
    double[] y = world.column(world.field("y"));
    double[] z = box.dimensions() == 3 ? world.column(world.field("z")) : new double[0];
    for (int i = 0; i < x.length; i++) {
      if (box.beyond(0, x[i]) || box.beyond(1, y[i]) || (z.length > 0 && box.beyond(2, z[i]))) {
        outside++;
      } else {
        plot(share(0, x[i]), share(1, y[i]));
      }
    }
  }

  /** The framed picture and its caption, in at most this many columns and rows. */
  public static String draw(World world, int columns, int rows, boolean colour) {
    BraillePicture picture =
        new BraillePicture(world, Math.max(1, columns - 2), Math.max(1, rows - 3));
    return picture.framed(colour)
        + "step "
        + world.stepNumber()
        + ", "
        + world.count()
        + (world.count() == 1 ? " particle" : " particles")
        + (picture.outside > 0 ? ", " + picture.outside + " outside" : "")
        + (world.dimensions() == 3 ? ", seen along z" : "");
  }

  /** How far along an axis a coordinate lies. The upper face counts as just inside. */
  private double share(int axis, double coordinate) {
    return Math.clamp((coordinate - box.origin(axis)) / box.size(axis), 0, 1 - 1e-12);
  }

  private void plot(double across, double up) {
    int x = (int) (across * 2 * columns);
    int y = 4 * rows - 1 - (int) (up * 4 * rows);
    dots[y / 4 * columns + x / 2] |= DOT_BITS[y % 4 * 2 + x % 2];
    occupancy.merge(cellAt(across, up), 1, Integer::sum);
  }

  private Cell cellAt(double across, double up) {
    return new Cell(
        (long) (across * box.size(0) / cellWidth), (long) (up * box.size(1) / cellHeight));
  }

  private String framed(boolean colour) {
    // A lone particle's cell gets the faintest red, even when no cell is fuller.
    int fullest = occupancy.values().stream().reduce(REDS.length - 1, Math::max);
    StringBuilder out = new StringBuilder("┌").repeat('─', columns).append("┐\n");
    for (int row = 0; row < rows; row++) {
      out.append('│');
      int shown = -1;
      for (int column = 0; column < columns; column++) {
        long count =
            occupancy.getOrDefault(cellAt((column + 0.5) / columns, 1 - (row + 0.5) / rows), 0);
        int red = REDS[(int) Math.ceilDiv(count * (REDS.length - 1), fullest)];
        if (colour && red != shown) {
          out.append("\033[38;5;" + BLUE + ";48;5;").append(red).append('m');
          shown = red;
        }
        int bits = dots[row * columns + column];
        out.append(bits == 0 ? ' ' : (char) (BLANK_BRAILLE + bits));
      }
      out.append(colour ? "\033[0m│\n" : "│\n");
    }
    return out.append('└').repeat('─', columns).append("┘\n").toString();
  }
}
