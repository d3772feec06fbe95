package dev.mote.app.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrowserTest {
  @ParameterizedTest
  @CsvSource({
    "Linux, TERM, xterm, '', ''",
    "Linux, DISPLAY, '', '', ''",
    "Linux, DISPLAY, :0, '', xdg-open|page",
    "Linux, WAYLAND_DISPLAY, wayland-0, '', xdg-open|page",
    "Linux, DISPLAY, :0, none, ''",
    "Linux, TERM, xterm, first --app=%s:second -n, first|--app=page second|-n|page",
    "Mac OS X, TERM, xterm, '', open|page",
    "Mac OS X, SSH_CONNECTION, yes, '', ''"
  })
  void theUsersChoiceWinsAndNoDisplayMeansNoAttempt(
      String system, String variable, String value, String browser, String expected) {
    Map<String, String> environment = new HashMap<>(Map.of(variable, value, "BROWSER", browser));
    assertThat(
            Browser.commands(environment, system, URI.create("page")).stream()
                .map(words -> String.join("|", words))
                .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }
}
