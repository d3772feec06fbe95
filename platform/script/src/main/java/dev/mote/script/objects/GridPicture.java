package dev.mote.script.objects;

import dev.mote.api.MoteException;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Reads a picture as the values of a grid: black is 0, and white is 1. */
record GridPicture(BufferedImage image) {
  /** Stretches the picture over x and y, with its top at high y. In 3D each layer gets it. */
  static double[] read(Path file, int[] shape) {
    GridPicture picture = new GridPicture(decode(file));
    int layer = shape[0] * shape[1];
    double[] values = new double[shape.length == 3 ? layer * shape[2] : layer];
    Arrays.setAll(
        values,
        i ->
            i < layer
                ? picture.mean(i % shape[0], shape[1] - 1 - i / shape[0], shape)
                : values[i - layer]);
    return values;
  }

  private static BufferedImage decode(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      BufferedImage image = ImageIO.read(new MemoryCacheImageInputStream(in));
      if (image == null) {
        throw new MoteException("cannot read " + file + ": it is not a PNG picture");
      }
      return image;
    } catch (NoSuchFileException missing) {
      throw new MoteException("cannot read " + file + ": there is no such file", null, missing);
    } catch (IOException | IllegalArgumentException fault) {
      throw new MoteException(
          "cannot read " + file + " as a picture: " + fault.getMessage(), null, fault);
    }
  }

  private double mean(int column, int row, int[] shape) {
    int[] across = pixels(column, shape[0], image.getWidth());
    int[] down = pixels(row, shape[1], image.getHeight());
    return IntStream.of(down)
        .mapToDouble(
            y -> IntStream.of(across).mapToDouble(x -> brightness(x, y)).average().orElseThrow())
        .average()
        .orElseThrow();
  }

  /** Along one axis: the pixels whose centres lie in a cell, or else the one at its centre. */
  private static int[] pixels(int cell, int cells, int pixels) {
    double each = (double) pixels / cells;
    return each <= 1
        ? new int[] {(int) ((cell + 0.5) * each)}
        : IntStream.range((int) Math.round(cell * each), (int) Math.round((cell + 1) * each))
            .toArray();
  }

  /** Luma as in Rec. 601, in front of white. */
  private double brightness(int x, int y) {
    int argb = image.getRGB(x, y);
    double luma =
        (299 * (argb >> 16 & 255) + 587 * (argb >> 8 & 255) + 114 * (argb & 255)) / 255_000.0;
    ColorModel model = image.getColorModel();
    if (model.getColorSpace().getType() == ColorSpace.TYPE_GRAY) {
      // Java takes grey samples to be linear, so getRGB would brighten them.
      luma =
          image.getRaster().getSample(x, y, 0) / (Math.scalb(1.0, model.getComponentSize(0)) - 1);
    }
    double opacity = (argb >>> 24) / 255.0;
    return luma * opacity + (1 - opacity);
  }
}
