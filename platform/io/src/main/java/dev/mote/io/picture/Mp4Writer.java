package dev.mote.io.picture;

import dev.mote.api.World;
import dev.mote.api.plugin.Format;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import org.jcodec.common.Codec;
import org.jcodec.common.MuxerTrack;
import org.jcodec.common.VideoCodecMeta;
import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Picture;
import org.jcodec.containers.mp4.muxer.MP4Muxer;
import org.jspecify.annotations.Nullable;

/** An H.264 movie. Each frame goes to the file as it comes, and the index follows the last. */
final class Mp4Writer implements Format.Writer {
  private final Painter painter = new Painter();
  private final H264FrameEncoder encoder = new H264FrameEncoder();
  private final MP4Muxer muxer;
  private @Nullable MuxerTrack track;
  private long frames;

  Mp4Writer(SeekableByteChannel file) throws IOException {
    muxer = MP4Muxer.createMP4MuxerToChannel(new MovieChannel(file));
  }

  @Override
  public void write(World world) throws IOException {
    Picture picture = Bt709.picture(painter.paint(world));
    if (track == null) {
      VideoCodecMeta meta =
          VideoCodecMeta.createSimpleVideoCodecMeta(picture.getSize(), ColorSpace.YUV420);
      track = muxer.addVideoTrack(Codec.H264, meta);
    }
    track.addFrame(encoder.encode(picture, frames++));
  }

  @Override
  public void finish() throws IOException {
    muxer.finish();
  }
}
