package dev.mote.app;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Speaks to a viewer as its page does, with no browser. */
final class ViewerSocket implements WebSocket.Listener, AutoCloseable {
  private final HttpClient client = HttpClient.newHttpClient();
  private final StringBuilder text = new StringBuilder();
  private final WebSocket socket;
  volatile String title = "";
  private volatile JsonNode status = Session.parse("{}");

  ViewerSocket(URI page) {
    socket =
        client
            .newWebSocketBuilder()
            .header("Origin", "http://" + page.getAuthority())
            .buildAsync(URI.create("ws://" + page.getAuthority() + page.getPath() + "socket"), this)
            .join();
  }

  /** Single quotes stand for double ones. */
  void send(String json) {
    socket.sendText(json.replace('\'', '"'), true).join();
  }

  void press(String button) {
    send("{'type': '" + button + "'}");
  }

  JsonNode await(Predicate<JsonNode> wanted) {
    AtomicReference<JsonNode> seen = new AtomicReference<>(status);
    ViewedCommand.await(
        () -> {
          JsonNode latest = status;
          seen.set(latest);
          return !latest.isEmpty() && wanted.test(latest);
        },
        () -> status.toString());
    return seen.get();
  }

  @Override
  public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    text.append(part);
    if (last) {
      JsonNode message = Session.parse(text.toString());
      text.setLength(0);
      if (message.has("title")) {
        title = message.get("title").asText();
      }
      if (message.path("type").asText().equals("status")) {
        status = message;
      }
    }
    from.request(1);
    return null;
  }

  @Override
  public void close() {
    socket.abort();
    client.shutdownNow();
  }
}
