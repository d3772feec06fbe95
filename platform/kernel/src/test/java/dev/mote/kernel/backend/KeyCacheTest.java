package dev.mote.kernel.backend;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KeyCacheTest {
  @Test
  void smallWholeNumbersDoNotPushEachOtherOut() {
    KeyCache keys = new KeyCache();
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
    KeyCache keys = new KeyCache();
    keys.meet(0);
    keys.meet(1);
    keys.beginBlock(100);
    assertThat(knows(keys, 0)).isTrue();
    keys.beginBlock(3);
    assertThat(knows(keys, 0)).isFalse();
  }

  private static boolean knows(KeyCache keys, double key) {
    long bits = Double.doubleToRawLongBits(key);
    return KeyCache.holds(keys.slots, KeyCache.slotOf(bits), bits);
  }
}
