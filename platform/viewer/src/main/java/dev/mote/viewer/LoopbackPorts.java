package dev.mote.viewer;

import dev.mote.api.MoteException;
import dev.mote.api.Require;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;

/** Takes a port on loopback, and on no other interface. */
final class LoopbackPorts {
  static final String LOOPBACK = "127.0.0.1";
  static final int USUAL = 7450;

  private static final int HIGHEST = 65_535;
  private static final int MOST_TRIES = 100;

  private LoopbackPorts() {}

  /** Port 0 is any free one. */
  static ServerSocketChannel exactly(int port) {
    if (port < 0 || port > HIGHEST) {
      throw Require.refusal("the port", "from 0 to " + HIGHEST, port);
    }
    try {
      return bind(port);
    } catch (IOException failure) {
      throw new MoteException(
          "the viewer cannot use port "
              + port
              + " ("
              + failure.getMessage()
              + "): choose another, or name none to get a free one",
          null,
          failure);
    }
  }

  static ServerSocketChannel firstFree(int from) {
    for (int port = from; port < from + MOST_TRIES && port <= HIGHEST; port++) {
      try {
        return bind(port);
      } catch (IOException _) {
        // It is taken, so the next one has its turn.
      }
    }
    return exactly(0);
  }

  private static ServerSocketChannel bind(int port) throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.INET);
    try {
      return channel.bind(new InetSocketAddress(Inet4Address.ofLiteral(LOOPBACK), port));
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }
}
