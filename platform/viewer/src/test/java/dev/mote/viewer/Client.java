package dev.mote.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;

/** Stands in for the page. */
final class Client implements WebSocket.Listener {
  static final HttpClient HTTP =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();

  /** A frame's header, and the arrays after it. */
  record Picture(JsonNode header, ByteBuffer arrays) {
    float[] floats(int count) {
      float[] floats = new float[count];
      arrays.asFloatBuffer().get(floats);
      arrays.position(arrays.position() + 4 * count);
      return floats;
    }
  }

  final BlockingQueue<byte[]> frames = new LinkedBlockingQueue<>();
  final CompletableFuture<String> closed = new CompletableFuture<String>().orTimeout(60, SECONDS);
  final WebSocket socket;

  private final BlockingQueue<String> texts = new LinkedBlockingQueue<>();
  private final StringBuilder text = new StringBuilder();
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  Client(Viewer viewer) {
    this(viewer.address(), "http://" + viewer.address().getAuthority());
  }

  Client(URI page, String origin) {
    WebSocket.Builder builder = HTTP.newWebSocketBuilder();
    if (!origin.isEmpty()) {
      builder.header("Origin", origin);
    }
    URI address = URI.create("ws://" + page.getAuthority() + page.getPath() + "socket");
    socket = builder.buildAsync(address, this).join();
  }

  /** Single quotes stand for double ones. */
  void say(String message) {
    socket.sendText(message.replace('\'', '"'), true).join();
  }

  JsonNode await(String type, Predicate<JsonNode> wanted) throws Exception {
    for (int skipped = 0; skipped < 300; skipped++) {
      String next = texts.poll(30, SECONDS);
      assertThat(next).as("a message").isNotNull();
      JsonNode message = PageJson.read(next);
      if (message.get("type").asText().equals(type) && wanted.test(message)) {
        return message;
      }
    }
    throw new AssertionError("no such " + type + " came");
  }

  JsonNode status(Predicate<JsonNode> wanted) throws Exception {
    return await("status", wanted);
  }

  /** Lets so many statuses from now on go by. */
  void letPass(int statuses) throws Exception {
    texts.clear();
    for (int i = 0; i < statuses; i++) {
      status(_ -> true);
    }
  }

  Picture frame() throws Exception {
    byte[] next = frames.poll(30, SECONDS);
    assertThat(next).as("a frame").isNotNull();
    ByteBuffer frame = ByteBuffer.wrap(next).order(ByteOrder.LITTLE_ENDIAN);
    int length = frame.getInt();
    assertThat(length % 4).isZero();
    return new Picture(
        PageJson.read(new String(next, 4, length, UTF_8)), frame.position(4 + length));
  }

  @Override
  public void onOpen(WebSocket opened) {
    opened.request(Long.MAX_VALUE);
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    text.append(part);
    if (last) {
      texts.add(text.toString());
      text.setLength(0);
    }
    return null;
  }

  @Override
  public CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
    byte[] copy = new byte[part.remaining()];
    part.get(copy);
    bytes.writeBytes(copy);
    if (last) {
      frames.add(bytes.toByteArray());
      bytes.reset();
    }
    return null;
  }

  @Override
  public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
    closed.complete(code + " " + reason);
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable error) {
    closed.completeExceptionally(error);
  }
}
