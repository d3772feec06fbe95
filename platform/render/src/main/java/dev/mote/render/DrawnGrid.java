package dev.mote.render;

import dev.mote.api.Box;
import dev.mote.api.Grid;
import dev.mote.api.World;
import dev.mote.api.view.ViewContent;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A grid as an image on a plane of the box: all of a 2D grid, and one layer of the cells of a 3D
 * one. Where the image is coarser than the grid, each pixel is the mean of its finite cells.
 */
public final class DrawnGrid {
  /** The level of a pixel that has no finite cell. The levels below it are the colour scale. */
  public static final int NOT_FINITE = 255;

  public final String name;

  /** In the world's units. In 2D it is the plane z = 0. */
  public final ViewContent.Slice slice;

  /** The slice's coordinate in a snapshot's units. */
  public final double place;

  /** The pixels along the first and the second of the axes that lie in the slice. */
  public final int width;

  public final int height;

  /** For each pixel, row by row, an unsigned index into {@link Palette#GRID}. */
  public final byte[] levels;

  /** The values at the two ends of the colour scale. */
  public final double least;

  public final double most;

  /** Whether some pixel has the level {@link #NOT_FINITE}. */
  public final boolean hasGaps;

  /** The view's background. There is none if the step that made the grid has been undone. */
  static Optional<DrawnGrid> of(World world, int mostPixelsAlong) {
    ViewContent content = world.viewContent();
    return content
        .background()
        .flatMap(name -> world.grids().stream().filter(grid -> grid.name().equals(name)).findAny())
        .map(grid -> new DrawnGrid(grid, world.box(), content, mostPixelsAlong));
  }

  private DrawnGrid(Grid grid, Box box, ViewContent content, int mostPixelsAlong) {
    name = grid.name();
    slice = box.dimensions() == 2 ? new ViewContent.Slice(2, 0) : sliceInside(box, content);
    place = box.dimensions() == 2 ? 0 : new DrawnBox(box).place(slice.axis(), slice.coordinate());
    int across = slice.axis() == 0 ? 1 : 0;
    int up = slice.axis() == 2 ? 1 : 2;
    int[] shape = grid.shape();
    int[] strides = {1, shape[0], shape[0] * shape[1]};
    int first = box.dimensions() == 2 ? 0 : layer(box, slice, shape) * strides[slice.axis()];
    Cells cells =
        new Cells(grid.peek(), first, shape[across], strides[across], shape[up], strides[up]);
    List<Double> range =
        content.backgroundRange().isEmpty() ? cells.finiteRange() : content.backgroundRange();
    least = range.get(0);
    most = range.get(1);
    width = Math.min(cells.columns(), mostPixelsAlong);
    height = Math.min(cells.rows(), mostPixelsAlong);
    levels = new byte[width * height];
    hasGaps = paint(cells);
  }

  /** A slice outside the box is moved into it as a point would be. */
  private static ViewContent.Slice sliceInside(Box box, ViewContent content) {
    ViewContent.Slice wanted =
        content.slice().orElse(new ViewContent.Slice(2, box.origin(2) + box.size(2) / 2));
    int axis = wanted.axis();
    double low = box.origin(axis);
    double size = box.size(axis);
    double at = wanted.coordinate();
    if (box.wraps(axis)) {
      at -= size * Math.floor((at - low) / size);
    }
    return new ViewContent.Slice(axis, Math.clamp(at, low, low + size));
  }

  private static int layer(Box box, ViewContent.Slice slice, int[] shape) {
    int axis = slice.axis();
    double place = (slice.coordinate() - box.origin(axis)) * (shape[axis] / box.size(axis));
    return Math.min((int) place, shape[axis] - 1);
  }

  /** Fills the levels, and tells whether it left gaps. */
  private boolean paint(Cells cells) {
    double[] sums = new double[width];
    int[] counts = new int[width];
    boolean gaps = false;
    for (int y = 0; y < height; y++) {
      Arrays.fill(sums, 0);
      Arrays.fill(counts, 0);
      for (int row = start(y, height, cells.rows()), end = start(y + 1, height, cells.rows());
          row < end;
          row++) {
        addRow(cells, row, sums, counts);
      }
      for (int x = 0; x < width; x++) {
        gaps |= counts[x] == 0;
        levels[y * width + x] =
            (byte)
                (counts[x] == 0
                    ? NOT_FINITE
                    : (int) (sums[x] / counts[x] * (NOT_FINITE - 1) + 0.5));
      }
    }
    return gaps;
  }

  private void addRow(Cells cells, int row, double[] sums, int[] counts) {
    for (int x = 0, column = 0; x < width; x++) {
      for (int end = start(x + 1, width, cells.columns()); column < end; column++) {
        double value = cells.at(column, row);
        if (Double.isFinite(value)) {
          sums[x] += share(value);
          counts[x]++;
        }
      }
    }
  }

  /** The first cell of a pixel, along one axis. */
  private static int start(int pixel, int pixels, int cells) {
    return pixels == cells ? pixel : (int) ((long) pixel * cells / pixels);
  }

  /** From 0 to 1 along the scale. Halves keep the widest range from overflowing. */
  private double share(double value) {
    double span = most / 2 - least / 2;
    return span > 0 ? Math.clamp((value / 2 - least / 2) / span, 0, 1) : value > 0 ? 1 : 0;
  }

  /** One layer of a grid's values. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a copy would be too slow.
  private record Cells(
      double[] values, int first, int columns, int columnStride, int rows, int rowStride) {
    double at(int column, int row) {
      return values[first + column * columnStride + row * rowStride];
    }

    List<Double> finiteRange() {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
          double value = at(column, row);
          low = value < low && value > Double.NEGATIVE_INFINITY ? value : low;
          high = value > high && value < Double.POSITIVE_INFINITY ? value : high;
        }
      }
      return low <= high ? List.of(low, high) : List.of(0.0, 0.0);
    }
  }
}
