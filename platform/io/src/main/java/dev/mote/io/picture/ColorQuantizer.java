package dev.mote.io.picture;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Reduces a picture to 256 colours, by choosing again and again the colour that is worst served so
 * far. Flat areas keep their colours, so they neither band nor flicker, and nothing is dithered.
 */
final class ColorQuantizer {
  private static final int COLORS = 256;

  /** Colours that agree in the top six bits of each channel share a bin. */
  private static final int BINS = 1 << 18;

  private ColorQuantizer() {}

  static BufferedImage of(Canvas canvas) {
    int[] counts = new int[BINS];
    int[] commonest = new int[BINS];
    int[] lead = new int[BINS];
    for (int color : canvas.pixels) {
      int bin = bin(color);
      counts[bin]++;
      // Boyer and Moore's majority vote.
      commonest[bin] = lead[bin] == 0 ? color : commonest[bin];
      lead[bin] += commonest[bin] == color ? 1 : -1;
    }
    int[] used = IntStream.range(0, BINS).filter(bin -> counts[bin] > 0).toArray();
    int[] colors = Arrays.stream(used).map(bin -> commonest[bin]).toArray();
    double[] weights = Arrays.stream(used).mapToDouble(bin -> Math.sqrt(counts[bin])).toArray();
    int[] errors = new int[used.length];
    Arrays.fill(errors, Integer.MAX_VALUE);

    int[] palette = new int[COLORS];
    byte[] entries = new byte[BINS];
    for (int entry = 0; entry < COLORS; entry++) {
      int worst = 0;
      for (int i = 1; i < used.length; i++) {
        worst = errors[i] * weights[i] > errors[worst] * weights[worst] ? i : worst;
      }
      palette[entry] = colors[worst];
      for (int i = 0; i < used.length; i++) {
        int error = squaredDistance(colors[i], palette[entry]);
        if (error < errors[i]) {
          errors[i] = error;
          entries[used[i]] = (byte) entry;
        }
      }
    }
    return indexed(canvas, palette, entries);
  }

  private static BufferedImage indexed(Canvas canvas, int[] palette, byte[] entries) {
    byte[] indices = new byte[canvas.pixels.length];
    for (int i = 0; i < indices.length; i++) {
      indices[i] = entries[bin(canvas.pixels[i])];
    }
    IndexColorModel model =
        new IndexColorModel(8, COLORS, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
    BufferedImage image =
        new BufferedImage(canvas.width, canvas.height, BufferedImage.TYPE_BYTE_INDEXED, model);
    image.getRaster().setDataElements(0, 0, canvas.width, canvas.height, indices);
    return image;
  }

  private static int bin(int color) {
    return ((color >> 6) & 0x3f000) | ((color >> 4) & 0xfc0) | ((color >> 2) & 0x3f);
  }

  private static int squaredDistance(int a, int b) {
    int red = Colors.red(a) - Colors.red(b);
    int green = Colors.green(a) - Colors.green(b);
    int blue = Colors.blue(a) - Colors.blue(b);
    return red * red + green * green + blue * blue;
  }
}
