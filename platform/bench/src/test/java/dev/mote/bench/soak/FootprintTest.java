package dev.mote.bench.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FootprintTest {
  private static final Footprint START = new Footprint(10 << 20, 5000, 8);
  private static final Footprint MORE = new Footprint(11 << 20, 5050, 9);

  @Test
  void namesWhatHasGrown() {
    assertThat(Footprint.grown(List.of(START, MORE), List.of(MORE, MORE)))
        .containsExactly("the heap by 1024 KiB", "the classes by 50", "the threads by 1");
  }

  @Test
  void oneHighReadingIsNoLeak() {
    assertThat(Footprint.grown(List.of(START, START), List.of(START, MORE))).isEmpty();
  }
}
