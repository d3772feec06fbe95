package dev.mote.io.picture;

import dev.mote.render.Palette;
import java.util.Arrays;

/** Pixels with depths, and antialiased shapes to put on them. Shapes may lie anywhere. */
final class Canvas {
  final int width;
  final int height;

  /** Each is 0xRRGGBB, row by row from the top. */
  final int[] pixels;

  /** The z of the solid thing that each pixel shows. */
  private final float[] depths;

  Canvas(int width, int height) {
    this.width = width;
    this.height = height;
    pixels = new int[width * height];
    depths = new float[width * height];
  }

  void clear() {
    Arrays.fill(pixels, Palette.BACKGROUND);
    Arrays.fill(depths, Float.NEGATIVE_INFINITY);
  }

  /** Fills the pixels whose corners are in the rectangle. */
  void fill(double left, double top, double right, double bottom, int color) {
    for (int y = row(top); y < row(bottom); y++) {
      Arrays.fill(pixels, y * width + column(left), y * width + column(right), color);
    }
  }

  void disc(ScreenPoint at, double radius, int color) {
    round(at, radius, color, false);
  }

  /** A lit sphere, which hides what is behind it. */
  void sphere(ScreenPoint at, double radius, int color) {
    round(at, radius, color, true);
  }

  private void round(ScreenPoint at, double radius, int color, boolean solid) {
    double reach = radius + 0.5;
    int left = column(at.x() - reach);
    int right = column(at.x() + reach + 1);
    int bottom = row(at.y() + reach + 1);
    for (int y = row(at.y() - reach); y < bottom; y++) {
      double dy = y + 0.5 - at.y();
      for (int x = left; x < right; x++) {
        double dx = x + 0.5 - at.x();
        double squared = dx * dx + dy * dy;
        if (squared < reach * reach) {
          double cover = Math.min(1, reach - Math.sqrt(squared));
          int pixel = y * width + x;
          if (solid) {
            double rise = Math.sqrt(Math.max(0, radius * radius - squared));
            float z = (float) (at.z() + rise);
            if (z >= depths[pixel]) {
              int lit = Colors.lit(color, dx / reach, dy / reach, rise / radius);
              pixels[pixel] = Palette.mix(pixels[pixel], lit, cover);
              depths[pixel] = cover > 0.5 ? z : depths[pixel];
            }
          } else {
            pixels[pixel] = Palette.mix(pixels[pixel], color, cover);
          }
        }
      }
    }
  }

  /** A line with round ends, hidden where a sphere is nearer. */
  void line(ScreenPoint from, ScreenPoint to, double thickness, int color) {
    double reach = thickness / 2 + 0.5;
    double dx = to.x() - from.x();
    double dy = to.y() - from.y();
    double squared = Math.max(dx * dx + dy * dy, Double.MIN_NORMAL);
    int bottom = row(Math.max(from.y(), to.y()) + reach + 1);
    for (int y = row(Math.min(from.y(), to.y()) - reach); y < bottom; y++) {
      double down = y + 0.5 - from.y();
      // Only the stretch of the line that is within reach of this row can touch it.
      double first = from.x() + dx * (dy == 0 ? 0 : Math.clamp((down - reach) / dy, 0, 1));
      double last = from.x() + dx * (dy == 0 ? 1 : Math.clamp((down + reach) / dy, 0, 1));
      int right = column(Math.max(first, last) + reach + 1);
      for (int x = column(Math.min(first, last) - reach); x < right; x++) {
        double across = x + 0.5 - from.x();
        double t = Math.clamp((across * dx + down * dy) / squared, 0, 1);
        double offX = across - t * dx;
        double offY = down - t * dy;
        double cover = Math.min(1, reach - Math.sqrt(offX * offX + offY * offY));
        int pixel = y * width + x;
        if (cover > 0 && from.z() + t * (to.z() - from.z()) >= depths[pixel]) {
          pixels[pixel] = Palette.mix(pixels[pixel], color, cover);
        }
      }
    }
  }

  /** Blends a colour into one pixel, unless a sphere there is nearer than {@code z}. */
  void tint(int x, int y, double z, int color, double opacity) {
    int pixel = y * width + x;
    if (z >= depths[pixel]) {
      pixels[pixel] = Palette.mix(pixels[pixel], color, opacity);
    }
  }

  /** Paints one pixel, which then hides whatever is drawn deeper than {@code z}. */
  void cover(int x, int y, double z, int color) {
    pixels[y * width + x] = color;
    depths[y * width + x] = (float) z;
  }

  int column(double x) {
    return Math.clamp((long) x, 0, width);
  }

  int row(double y) {
    return Math.clamp((long) y, 0, height);
  }
}
