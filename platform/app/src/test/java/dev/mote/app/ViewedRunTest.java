package dev.mote.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mote.app.cli.ExitStatus;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --view} and {@code :view}, steered through the page's socket. */
class ViewedRunTest {
  private static final String DRIFT =
      """
      world({ size: [10, 10], dt: 0.5, steps: 4 });
      view({ rate: 2000 });
      add({ x: 1, y: random(), vx: param('speed', 1, { min: 0, max: 9 }) });
      move();
      """;
  private static final String SLOW = DRIFT + "view({ rate: 1e-6 });";

  @TempDir Path folder;

  private String file(String script) throws IOException {
    return Files.writeString(folder.resolve("scene.js"), script).toString();
  }

  private ViewedCommand run(String script, String... options) throws IOException {
    return new ViewedCommand(
        Stream.concat(Stream.of("run", file(script), "--json"), Stream.of(options))
            .toArray(String[]::new));
  }

  private static JsonNode results(ViewedCommand command) {
    return Session.parse(command.out().lines().toList().getLast());
  }

  private static long step(JsonNode status) {
    return status.path("step").asLong();
  }

  private static double speed(JsonNode status) {
    return status.at("/params/0/value").asDouble();
  }

  @Test
  void aRestartKeepsTheSlidersAndGivesTheBitsAndFilesOfAPlainRun() throws IOException {
    Path viewed = folder.resolve("viewed.gif");
    Path plain = folder.resolve("plain.gif");
    String script = SLOW + "const once = record('speed', params.speed);";
    try (var command = run(script, "--view", "--steps=9", "--every=3", "--out=" + viewed);
        var page = new ViewerSocket(command.address())) {
      JsonNode first = page.await(status -> step(status) == 1);
      assertThat(first.path("pace").asDouble()).isEqualTo(1e-6);
      page.send("{'type': 'param', 'name': 'speed', 'value': 0.3}");
      page.press("restart");
      page.await(status -> status.path("world").asLong() > first.path("world").asLong());
      page.send("{'type': 'pace', 'value': null}");
      assertThat(command.status()).isZero();
      assertThat(command.err()).contains("viewer: http://127.0.0.1:", "1 particle after 9 steps");
      try (var same = run(script, "--set=speed=0.3", "--steps=9", "--every=3", "--out=" + plain)) {
        assertThat(same.status()).isZero();
        assertThat(results(command).get("hash")).isEqualTo(results(same).get("hash"));
        assertThat(viewed).hasSameBinaryContentAs(plain);
      }
    }
  }

  @Test
  void theRunPassesTheScriptsEndUnlessTheScriptMovesIt() throws IOException {
    String ending = "every('end', 30, () => { print(world.steps); world.steps = world.step });";
    try (var command = run(DRIFT + ending, "--view")) {
      assertThat(command.status()).isZero();
      assertThat(command.out()).startsWith("4\n");
      assertThat(step(results(command))).isEqualTo(30);
    }
  }

  @Test
  void aFailedStepPausesAndCtrlCSavesTheLastWholeOne() throws IOException {
    String failing = "every('fail', 7, () => { if (params.speed) throw new Error('no luck') });";
    Path last = folder.resolve("last.csv");
    try (var command = run(DRIFT + failing, "--view", "--out=" + last);
        var page = new ViewerSocket(command.address())) {
      JsonNode paused =
          page.await(
              status -> status.path("error").isTextual() && !status.path("running").asBoolean());
      assertThat(paused.path("error").asText()).contains("scene.js:5", "no luck");
      command.awaitText("error: " + paused.path("error").asText());
      page.send("{'type': 'param', 'name': 'speed', 'value': 0}");
      page.press("step");
      page.await(status -> step(status) == 7 && status.path("error").isNull());
      assertThat(command.interrupt()).isEqualTo(ExitStatus.INTERRUPTED);
      assertThat(step(results(command))).isEqualTo(7);
      assertThat(Files.readAllLines(last).getLast()).startsWith("1,4.5,");
    }
  }

  @Test
  void aRestartOfABrokenScriptCanBeTriedAgain() throws IOException {
    try (var command = run(DRIFT, "--view", "--set=speed=2");
        var page = new ViewerSocket(command.address())) {
      page.send("{'type': 'param', 'name': 'speed', 'value': 3}");
      file("mistake();");
      page.press("restart");
      page.await(status -> status.path("error").asText().contains("mistake"));
      file(DRIFT + "add({});");
      page.press("restart");
      JsonNode mended = page.await(status -> status.path("count").asInt() == 2 && step(status) > 0);
      assertThat(speed(mended)).isEqualTo(3);
      assertThat(mended.path("error").isNull()).isTrue();
    }
  }

  @Test
  void ctrlCStopsAnEndlessCallback() throws IOException {
    try (var command =
        run(DRIFT + "every('spin', 3, () => { print('in'); for (;;); });", "--view")) {
      command.awaitText("in\n");
      assertThat(command.interrupt()).isEqualTo(ExitStatus.INTERRUPTED);
      assertThat(step(results(command))).isEqualTo(2);
    }
  }

  private void assertRefused(int status, String cause, String script, String... options)
      throws IOException {
    try (var command = run(script, options)) {
      assertThat(command.status()).isEqualTo(status);
      assertThat(command.err()).contains(cause).doesNotContain("viewer: http");
    }
  }

  @Test
  void whatCannotBeViewedIsRefused() throws IOException {
    assertRefused(2, "--port needs --view", DRIFT, "--port=8000");
    assertRefused(2, "from 1 to 65535", DRIFT, "--view", "--port=65536");
    assertRefused(2, "--every needs --out", DRIFT, "--view", "--every=2");
    assertRefused(1, "sped", DRIFT, "--view", "--set=sped=2");
    assertRefused(1, "made no world", "1 + 1", "--view");
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String port = Integer.toString(taken.getLocalPort());
      assertRefused(1, port, DRIFT, "--view", "--port", port);
    }
  }

  @Test
  void thePromptAndThePageFollowEachOther() throws IOException {
    try (var prompt = new ViewedCommand(file(SLOW))) {
      prompt.type(":run 50\n:view http");
      prompt.awaitText("'http' is not a port");
      prompt.type("var kept = 'still here'");
      prompt.type(":step 50\n:view");
      try (var page = new ViewerSocket(prompt.address())) {
        prompt.type("params.speed = 4");
        page.await(status -> speed(status) == 4);
        page.send("{'type': 'param', 'name': 'speed', 'value': 2.5}");
        page.press("restart");
        page.await(status -> step(status) == 0);
        prompt.type("print(kept, params.speed, particles()[0].vx)");
        prompt.awaitText("still here 2.5 2.5");
        prompt.type(":run");
        JsonNode paced = page.await(status -> status.path("running").asBoolean());
        assertThat(step(paced)).isLessThan(2);
        prompt.type("world({ size: [5, 5] }); add(3, p => {})");
        page.await(status -> status.path("count").asInt() == 3);
        page.press("restart");
        page.await(status -> status.path("error").asText().contains("no script made this world"));
      }
    }
  }

  @Test
  void theTitleIsTheScriptOfTheWorldThatAnUndoBringsBack() throws IOException {
    Path other = Files.writeString(folder.resolve("other.js"), SLOW);
    try (var prompt = new ViewedCommand(file(SLOW))) {
      prompt.type(":load " + other + "\n:undo\n:view");
      try (var page = new ViewerSocket(prompt.address())) {
        page.await(status -> status.has("running"));
        assertThat(page.title).isEqualTo("scene.js");
      }
    }
  }
}
