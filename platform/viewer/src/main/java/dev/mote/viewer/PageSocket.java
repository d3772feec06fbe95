package dev.mote.viewer;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;

/** The way to one page. Sending waits until the message is out, so none pile up for a slow one. */
final class PageSocket {
  private static final long FAREWELL_MILLIS = 500;

  private final Session session;

  PageSocket(Session session) {
    this.session = session;
  }

  void send(JsonNode message) throws InterruptedException, ExecutionException {
    Callback.Completable.with(sent -> session.sendText(message.toString(), sent)).get();
  }

  void send(ByteBuffer frame) throws InterruptedException, ExecutionException {
    Callback.Completable.with(sent -> session.sendBinary(frame.duplicate(), sent)).get();
  }

  /** Waits a moment for the farewell to go out, which to a stalled page it never does. */
  void close() {
    Callback.Completable.with(sent -> session.close(StatusCode.SHUTDOWN, "", sent))
        .handle((_, _) -> true)
        .completeOnTimeout(false, FAREWELL_MILLIS, TimeUnit.MILLISECONDS)
        .join();
  }
}
