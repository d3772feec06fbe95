package dev.mote.io.picture;

import dev.mote.api.World;
import dev.mote.api.plugin.Format;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** One picture, without loss. */
record PngWriter(OutputStream file) implements Format.Writer {
  @Override
  public void write(World world) throws IOException {
    Canvas canvas = new Painter().paint(world);
    BufferedImage image =
        new BufferedImage(canvas.width, canvas.height, BufferedImage.TYPE_INT_RGB);
    image.getRaster().setDataElements(0, 0, canvas.width, canvas.height, canvas.pixels);
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(file)) {
      ImageIO.write(image, "png", stream);
    }
  }
}
