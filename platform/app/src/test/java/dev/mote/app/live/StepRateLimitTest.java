package dev.mote.app.live;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StepRateLimitTest {
  private final StepRateLimit pace = new StepRateLimit();

  /** The steps that a thread which wakes every 4 ms takes in ten seconds. */
  private int stepsFrom(double start) {
    int steps = 0;
    for (int tick = 0; tick < 2500; tick++) {
      double now = start + tick * 0.004;
      for (; pace.delay(now) == 0; steps++) {
        pace.stepBegins(now);
      }
    }
    return steps;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 120, 5000})
  void oversleepingIsMadeUpButAPauseIsNot(int rate) {
    pace.set(rate);
    int most = 10 * rate + rate / 50 + 1;
    assertThat(stepsFrom(0)).isBetween(10 * rate, most);
    assertThat(stepsFrom(1000)).isBetween(10 * rate, most);
  }

  @Test
  void aNewPaceAppliesToTheWaitUnderWay() {
    pace.set(Double.MIN_VALUE);
    assertThat(pace.delay(5)).isZero();
    pace.stepBegins(5);
    assertThat(pace.delay(5)).isPositive();
    pace.set(Double.POSITIVE_INFINITY);
    assertThat(pace.delay(5)).isZero();
  }
}
