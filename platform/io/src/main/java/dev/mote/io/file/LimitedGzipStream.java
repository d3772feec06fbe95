package dev.mote.io.file;

import dev.mote.api.MoteException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Decompresses gzip, and refuses a file that expands more than real data does. */
final class LimitedGzipStream extends GZIPInputStream {
  /** Numbers pack to a third or a tenth, and a line that is repeated to a thousandth. */
  private static final int LARGEST_RATIO = 200;

  private static final int FREE_MEGABYTES = 2;

  private long allowance = FREE_MEGABYTES << 20;

  LimitedGzipStream(InputStream packed) throws IOException {
    super(packed, 1 << 16);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    long before = inf.getBytesRead();
    int count;
    try {
      count = super.read(into, offset, length);
    } catch (EOFException cut) {
      throw new EOFException("the gzip data ends too soon");
    } catch (ZipException damage) {
      throw new MoteException("the gzip data is damaged: " + damage.getMessage(), null, damage);
    }
    // The allowance is capped, so that a long ordinary start cannot hide a gzip bomb.
    long earned = LARGEST_RATIO * Math.max(0, inf.getBytesRead() - before);
    allowance = Math.min(allowance + earned, FREE_MEGABYTES << 20) - Math.max(0, count);
    if (allowance < 0) {
      throw new MoteException(
          "it unpacks to over "
              + LARGEST_RATIO
              + " times its size, like a gzip bomb; if you trust it, unpack it first");
    }
    return count;
  }

  /** Keeps a buffer from reading ahead, and losing good bytes to a failure beyond them. */
  @Override
  public int available() {
    return 0;
  }
}
