package dev.mote.io.picture;

import dev.mote.api.World;
import dev.mote.api.plugin.Format;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A movie that loops. Each frame has its own colours, and goes to the file as it comes. */
final class GifWriter implements Format.Writer {
  /** The NETSCAPE2.0 block: its id, then a 16-bit count of repeats in which 0 is for ever. */
  private static final byte[] LOOP = {1, 0, 0};

  private final Painter painter = new Painter();
  private final ImageWriter encoder = ImageIO.getImageWritersByFormatName("gif").next();
  private final ImageOutputStream stream;
  private boolean first = true;

  GifWriter(OutputStream file) throws IOException {
    stream = new MemoryCacheImageOutputStream(file);
    encoder.setOutput(stream);
    encoder.prepareWriteSequence(null);
  }

  @Override
  public void write(World world) throws IOException {
    BufferedImage image = ColorQuantizer.of(painter.paint(world));
    ImageWriteParam plain = encoder.getDefaultWriteParam();
    plain.setProgressiveMode(ImageWriteParam.MODE_DISABLED);
    encoder.writeToSequence(new IIOImage(image, null, metadata(image, plain)), plain);
    stream.flush();
    first = false;
  }

  private IIOMetadata metadata(BufferedImage image, ImageWriteParam settings) throws IOException {
    IIOMetadata metadata = encoder.getDefaultImageMetadata(new ImageTypeSpecifier(image), settings);
    String format = metadata.getNativeMetadataFormatName();
    IIOMetadataNode root = new IIOMetadataNode(format);
    child(
        root,
        "GraphicControlExtension",
        Map.of(
            "disposalMethod", "none",
            "userInputFlag", "FALSE",
            "transparentColorFlag", "FALSE",
            "transparentColorIndex", "0",
            "delayTime", Integer.toString(100 / PictureFormat.FRAMES_A_SECOND)));
    if (first) {
      child(
              child(root, "ApplicationExtensions", Map.of()),
              "ApplicationExtension",
              Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"))
          .setUserObject(LOOP.clone());
    }
    metadata.mergeTree(format, root);
    return metadata;
  }

  private static IIOMetadataNode child(
      IIOMetadataNode parent, String name, Map<String, String> attributes) {
    IIOMetadataNode child = new IIOMetadataNode(name);
    attributes.forEach(child::setAttribute);
    parent.appendChild(child);
    return child;
  }

  @Override
  public void close() throws IOException {
    encoder.dispose();
    stream.close();
  }
}
