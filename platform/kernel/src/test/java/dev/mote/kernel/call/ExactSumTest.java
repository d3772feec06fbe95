package dev.mote.kernel.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mote.kernel.cpu.Simd;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactSumTest {
  @Test
  void equalsTheExactSumRoundedOnce() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      ExactSum sum = new ExactSum();
      BigDecimal exact = BigDecimal.ZERO;
      int middle = random.nextInt(-900, 900);
      for (int i = 0; i < 30; i++) {
        double term = Math.scalb(random.nextGaussian(), middle + random.nextInt(-70, 70));
        sum.add(term);
        exact = exact.add(new BigDecimal(term));
      }
      assertThat(sum.value()).isEqualTo(exact.doubleValue());
    }
  }

  @Test
  void addsManyAtOnceAsItDoesOneByOne() {
    Random random = new Random(2);
    for (int trial = 0; trial < 300; trial++) {
      int middle = random.nextInt(-1070, 1020);
      int spread = 1 + random.nextInt(70);
      double sign = trial % 3 - 1;
      double[] terms = new double[random.nextInt(1, 2500)];
      Arrays.setAll(
          terms, _ -> Math.scalb(sign + random.nextDouble(-1, 1), middle - random.nextInt(spread)));
      ExactSum all = new ExactSum();
      all.addAll(terms, 1, terms.length, 0.3, Simd.AVAILABLE);
      Arrays.stream(terms).skip(1).forEach(term -> all.add(-term * 0.3));
      assertThat(all.value()).isZero();
    }
    ExactSum broken = new ExactSum();
    double[] terms = new double[64];
    terms[5] = Double.NaN;
    broken.addAll(terms, 0, 64, 1, Simd.AVAILABLE);
    assertThat(broken.value()).isNaN();
  }

  @Test
  void keepsWhatCancellationWouldLose() {
    assertThat(sum(Double.MAX_VALUE, Double.MIN_VALUE, -Double.MAX_VALUE))
        .isEqualTo(Double.MIN_VALUE);
    assertThat(sum(1, Double.NEGATIVE_INFINITY)).isEqualTo(Double.NEGATIVE_INFINITY);
    assertThat(sum(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY)).isNaN();
  }

  private static double sum(double... terms) {
    ExactSum sum = new ExactSum();
    for (double term : terms) {
      sum.add(term);
    }
    return sum.value();
  }
}
