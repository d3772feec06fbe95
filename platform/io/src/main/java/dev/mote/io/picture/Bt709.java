package dev.mote.io.picture;

import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Picture;

/** Turns RGB into the 4:2:0 luma and chroma of ITU-R BT.709, in the limited range of video. */
final class Bt709 {
  private static final double RED = 0.2126;
  private static final double BLUE = 0.0722;
  private static final double GREEN = 1 - RED - BLUE;

  /** JCodec keeps each sample less this. */
  private static final int OFFSET = 128;

  private Bt709() {}

  /** An odd width gains a copy of its last column. */
  static Picture picture(Canvas canvas) {
    int half = Math.ceilDiv(canvas.width, 2);
    Picture picture = Picture.create(2 * half, canvas.height, ColorSpace.YUV420J);
    byte[][] planes = picture.getData();
    for (int block = 0; block < half * (canvas.height / 2); block++) {
      double blue = 0;
      double red = 0;
      for (int corner = 0; corner < 4; corner++) {
        int x = 2 * (block % half) + corner % 2;
        int y = 2 * (block / half) + corner / 2;
        int color = canvas.pixels[y * canvas.width + Math.min(x, canvas.width - 1)];
        double luma =
            RED * Colors.red(color) + GREEN * Colors.green(color) + BLUE * Colors.blue(color);
        planes[0][y * 2 * half + x] = (byte) (Math.round(16 + luma * 219 / 255) - OFFSET);
        blue += (Colors.blue(color) - luma) / 4;
        red += (Colors.red(color) - luma) / 4;
      }
      planes[1][block] = (byte) Math.round(blue / (1 - BLUE) * 112 / 255);
      planes[2][block] = (byte) Math.round(red / (1 - RED) * 112 / 255);
    }
    return picture;
  }
}
