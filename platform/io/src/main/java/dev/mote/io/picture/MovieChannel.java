package dev.mote.io.picture;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jcodec.common.io.SeekableByteChannel;

/** A file as JCodec's own kind of channel. Closing it leaves the file to its owner. */
record MovieChannel(java.nio.channels.SeekableByteChannel file) implements SeekableByteChannel {
  @Override
  public int read(ByteBuffer into) throws IOException {
    return file.read(into);
  }

  /** Writes all, since JCodec does not ask twice. */
  @Override
  public int write(ByteBuffer bytes) throws IOException {
    int length = bytes.remaining();
    while (bytes.hasRemaining()) {
      file.write(bytes);
    }
    return length;
  }

  @Override
  public long position() throws IOException {
    return file.position();
  }

  @Override
  public SeekableByteChannel setPosition(long position) throws IOException {
    file.position(position);
    return this;
  }

  @Override
  public long size() throws IOException {
    return file.size();
  }

  @Override
  public SeekableByteChannel truncate(long size) throws IOException {
    file.truncate(size);
    return this;
  }

  @Override
  public boolean isOpen() {
    return file.isOpen();
  }

  @Override
  public void close() {}
}
