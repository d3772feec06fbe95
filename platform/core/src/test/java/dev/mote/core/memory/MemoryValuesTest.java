package dev.mote.core.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mote.api.MoteException;
import dev.mote.core.neighbours.EntryLists;
import org.junit.jupiter.api.Test;

class MemoryValuesTest {
  @Test
  void moreNumbersThanAnArrayHoldsAreRefusedAndTheOldOnesStay() {
    EntryLists lists = new EntryLists();
    lists.begin(1);
    lists.counts[0] = 1;
    lists.layOut();
    MemoryValues values = new MemoryValues(10_000);
    values.reset(lists, 1, false);
    values.numbers[values.start(9_999)] = 7;
    lists.counts[0] = 300_000 / EntryLists.STRIDE;
    lists.layOut();

    assertThatThrownBy(() -> values.reset(lists, 1, false))
        .isInstanceOf(MoteException.class)
        .hasMessageContaining("10000 numbers for each of 300000 listed neighbours")
        .hasMessageContaining("at most 2 billion");
    assertThat(values.numbers[values.start(9_999)]).isEqualTo(7);
  }
}
