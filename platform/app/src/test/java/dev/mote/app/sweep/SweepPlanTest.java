package dev.mote.app.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepPlanTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      value = {
        "0:1:0.1 -> 0|0.1|0.2|0.3|0.4|0.5|0.6|0.7|0.8|0.9|1",
        "0:1:0.3 -> 0|0.3|0.6|0.9",
        "1:-1:-1 -> 1|0|-1",
        "1e3:2e3:5e2, 1e4 -> 1000|1500|2000|1e4",
        "2:2:1 -> 2",
        "true,false -> true|false",
        "a:b,\"c,d\",\"12:30\",x=1 -> a:b|c,d|12:30|x=1"
      })
  void valuesAreExact(String given, String values) {
    assertThat(String.join("|", VariedParameter.parse("k=" + given).values())).isEqualTo(values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      value = {
        "k -> write NAME=",
        "k=1,,2 -> a value is missing",
        "k=0:1 -> a range is three numbers",
        "k=0:1:0 -> do not lead",
        "k=1:0:1 -> do not lead",
        "k=0:1:1e-300 -> at most 1,000,000",
        "k=1,0:2:1 -> comes twice",
        "k=\"a -> not closed"
      })
  void badValuesAreRefused(String given, String cause) {
    assertThatThrownBy(() -> VariedParameter.parse(given))
        .hasMessageContainingAll("--vary " + given, cause);
  }

  @Test
  void theSeedChangesFastestAndShardsCountFromZeroOrOne() {
    SweepPlan whole = plan("1/1");
    assertThat(whole.runs().limit(5).mapToObj(run -> whole.point(run).label()))
        .containsExactly(
            "a=1 b=x seed=5",
            "a=1 b=x seed=6",
            "a=1 b=y seed=5",
            "a=1 b=y seed=6",
            "a=2 b=x seed=5");
    assertThat(plan("1/3").runs()).containsExactly(0, 3, 6);
    assertThat(plan("2/3").runs()).containsExactly(1, 4, 7);
    assertThat(plan("3/3").runs()).containsExactly(2, 5);
    assertThat(plan("0/3").runs()).containsExactly(2, 5);
    assertThatThrownBy(() -> plan("4/3")).hasMessageContaining("--shard 4/3");
  }

  private static SweepPlan plan(String shard) {
    List<VariedParameter> axes =
        List.of(VariedParameter.parse("a=1,2"), VariedParameter.parse("b=x,y"));
    return new SweepPlan(axes, OptionalLong.of(5), 2, Shard.parse(shard));
  }
}
