package dev.mote.kernel.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KeysTest {
  @Test
  void smallWholeNumbersDoNotPushEachOtherOut() {
    Keys keys = new Keys();
    for (int type = 0; type < 32; type++) {
      assertThat(knows(keys, type)).isFalse();
      assertThat(keys.meet(type)).isEqualTo(type);
    }
    for (int type = 0; type < 32; type++) {
      assertThat(knows(keys, type)).isTrue();
    }
  }

  @Test
  void aShortListForgetsManyKeys() {
    Keys keys = new Keys();
    keys.meet(0);
    keys.meet(1);
    keys.beginBlock(100);
    assertThat(knows(keys, 0)).isTrue();
    keys.beginBlock(3);
    assertThat(knows(keys, 0)).isFalse();
  }

  private static boolean knows(Keys keys, double key) {
    long bits = Double.doubleToRawLongBits(key);
    return Keys.holds(keys.slots, Keys.slotOf(bits), bits);
  }
}
