package dev.mote.bench.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mote.api.MoteException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One tab of a Chromium with no display, driven through the DevTools protocol. */
public final class HeadlessPage implements AutoCloseable, WebSocket.Listener {
  private static final String FLAGS =
      """
      --headless
      --window-size=1280,800
      --use-angle=swiftshader
      --enable-unsafe-swiftshader
      --disable-dev-shm-usage
      --disable-quic
      --no-first-run
      --disable-background-networking
      --disable-component-update
      --disable-sync
      --disable-features=BackForwardCache
      --host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1
      --remote-debugging-port=0
      about:blank
      """;
  private static final String LISTENING = "DevTools listening on ";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path profile = Files.createTempDirectory("mote-chromium");
  private final HttpClient client = HttpClient.newHttpClient();
  private final StringBuilder text = new StringBuilder();
  private final Process browser;
  private volatile CompletableFuture<String> reply = new CompletableFuture<>();
  private @Nullable WebSocket tab;

  public HeadlessPage(BenchSetup setup, Path chromium) throws IOException {
    List<String> arguments = new ArrayList<>(FLAGS.lines().toList());
    arguments.add("--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      // Chromium does not start as root otherwise.
      arguments.add("--no-sandbox");
    }
    browser = setup.startOnAnotherCore(chromium, arguments);
  }

  public void visit(String address) throws IOException {
    var _ = call("Page.navigate", Map.of("url", address));
  }

  /** The expression's value, or NaN if that is not a number. */
  public double evaluate(String expression) throws IOException {
    JsonNode result = call("Runtime.evaluate", Map.of("expression", expression));
    return result.at("/result/result/value").asDouble(Double.NaN);
  }

  /** No events are enabled, so the next message is the reply. */
  private JsonNode call(String method, Map<String, String> parameters) throws IOException {
    if (tab == null) {
      tab = connect();
    }
    reply = new CompletableFuture<>();
    Map<String, Object> request = Map.of("id", 1, "method", method, "params", parameters);
    tab.sendText(JSON.writeValueAsString(request), true).join();
    return JSON.readTree(reply.orTimeout(1, TimeUnit.MINUTES).join());
  }

  private WebSocket connect() throws IOException {
    BufferedReader log = browser.inputReader(UTF_8);
    String announcement =
        log.lines()
            .filter(line -> line.startsWith(LISTENING))
            .findFirst()
            .orElseThrow(() -> new MoteException("Chromium did not start"));
    Thread.ofVirtual().start(() -> discard(log));
    String host = URI.create(announcement.substring(LISTENING.length())).getAuthority();
    HttpRequest open =
        HttpRequest.newBuilder(URI.create("http://" + host + "/json/new"))
            .PUT(BodyPublishers.noBody())
            .build();
    JsonNode opened = JSON.readTree(client.sendAsync(open, BodyHandlers.ofString()).join().body());
    URI socket = URI.create(opened.path("webSocketDebuggerUrl").asText());
    return client.newWebSocketBuilder().buildAsync(socket, this).join();
  }

  /** A full pipe would stall the browser. */
  private static void discard(BufferedReader log) {
    try {
      log.transferTo(Writer.nullWriter());
    } catch (IOException _) {
      // The browser has ended.
    }
  }

  @Override
  public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    text.append(part);
    if (last) {
      reply.complete(text.toString());
      text.setLength(0);
    }
    from.request(1);
    return null;
  }

  @Override
  public void close() throws IOException {
    client.shutdownNow();
    List<ProcessHandle> helpers = browser.descendants().toList();
    browser.destroy();
    browser.onExit().join();
    helpers.forEach(ProcessHandle::destroyForcibly);
    BenchSetup.deleteTree(profile);
  }
}
