package dev.mote.io.picture;

import static dev.mote.io.picture.PictureFormat.FRAMES_A_SECOND;

import dev.mote.api.World;
import dev.mote.api.plugin.Format;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import org.jcodec.codecs.h264.H264Encoder;
import org.jcodec.codecs.h264.encode.DumbRateControl;
import org.jcodec.codecs.h264.io.model.SeqParameterSet;
import org.jcodec.codecs.h264.io.model.SliceType;
import org.jcodec.codecs.h264.io.model.VUIParameters;
import org.jcodec.common.Codec;
import org.jcodec.common.MuxerTrack;
import org.jcodec.common.VideoCodecMeta;
import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Packet;
import org.jcodec.common.model.Picture;
import org.jcodec.common.model.Size;
import org.jcodec.containers.mp4.muxer.MP4Muxer;
import org.jspecify.annotations.Nullable;

/** An H.264 movie. Each frame goes to the file as it comes, and the index follows the last. */
final class Mp4Writer implements Format.Writer {
  private final Painter painter = new Painter();
  private final H264Encoder encoder = new Bt709Encoder();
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
    int sinceKey = (int) (frames % encoder.getKeyInterval());
    boolean key = sinceKey == 0;
    ByteBuffer room = ByteBuffer.allocate(3 * encoder.estimateBufferSize(picture));
    // No frame is predicted from another: particles move every way at once, and would smear.
    ByteBuffer coded = encoder.doEncodeFrame(picture, room, key, sinceKey, SliceType.I);
    Packet.FrameType type = key ? Packet.FrameType.KEY : Packet.FrameType.INTER;
    track.addFrame(Packet.createPacket(coded, frames, FRAMES_A_SECOND, 1, frames, type, null));
    frames++;
  }

  @Override
  public void finish() throws IOException {
    muxer.finish();
  }

  /** Names the colour space in the stream, as players would otherwise guess it from the size. */
  private static final class Bt709Encoder extends H264Encoder {
    // The codes of H.264, annex E.
    private static final int BT_709 = 1;
    private static final int SRGB = 13;
    private static final int UNSPECIFIED_SOURCE = 5;

    Bt709Encoder() {
      super(new DumbRateControl());
    }

    @Override
    public SeqParameterSet initSPS(Size size) {
      VUIParameters colors = new VUIParameters();
      colors.videoSignalTypePresentFlag = true;
      colors.videoFormat = UNSPECIFIED_SOURCE;
      colors.colourDescriptionPresentFlag = true;
      colors.colourPrimaries = BT_709;
      colors.transferCharacteristics = SRGB;
      colors.matrixCoefficients = BT_709;
      SeqParameterSet parameters = super.initSPS(size);
      parameters.vuiParams = colors;
      return parameters;
    }
  }
}
