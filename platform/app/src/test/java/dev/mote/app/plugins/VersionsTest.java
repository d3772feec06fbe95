package dev.mote.app.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          2.0.0-rc.1              ; 2.0.0-rc.1 2.0.0-rc.1+7   ; 2.0.0-rc.2 2.0.0
          >=2.0.0-rc.2            ; 2.0.0-rc.10 2.0.0 3       ; 2.0.0-rc.1 2.0.0-beta 1.9
          >1.0.0-alpha & <1.0.0   ; 1.0.0-alpha.1 1.0.0-beta  ; 1.0.0-alpha 1.0.0-1 1.0.0
          ^2.1.0-rc.1             ; 2.1.0-rc.1 2.9.0          ; 2.1.0-beta 3.0.0-rc.1
          ~1.2                    ; 1.2.0 1.2.9               ; 1.3.0-rc.1 1.1
          1.2.3+build.4           ; 1.2.3 1.2.3+5 1.2.3.Final ; 1.2.4
          >=1.0.0                 ; 1.0-SNAPSHOT v1 1.0.1-rc.01 ; 1.0.0-rc.1 0.9-SNAPSHOT
          >=1.2.0                 ; 1.2b 1.2.RELEASE 2_1      ; 1.1b
          >=1.0-SNAPSHOT          ; 1.0.0-SNAPSHOT 1.0.0      ; 0.9
          1.0.0-rc.1 - 2.0.0-rc.1 ; 1.0.0-rc.1 2.0.0-beta     ; 1.0.0-beta 2.0.0
          1.0.0-2.0.0             ; 1.5.0 2.0.0               ; 2.0.1
          =1.0.0-2                ; 1.0.0-2+a                 ; 1.5.0
          1.x | 3.1.* | 5         ; 1.9 3.1.4 5.5             ; 2.0.0-rc.1 3.2
          !(1.2.3) && != 1.2.4-a  ; 1.2.4                     ; 1.2.3 1.2.4-a
          (<1 || >2) & *          ; 0.1.0-rc.1 2024.01.05     ; 1.5
          """)
  void aRangeHoldsTheseVersionsAndNotThose(String range, String inside, String outside) {
    assertThat(inside.split(" +")).allMatch(version -> Versions.satisfies(version, range));
    assertThat(outside.split(" +")).noneMatch(version -> Versions.satisfies(version, range));
  }

  @ParameterizedTest
  @ValueSource(strings = {"banana", "1banana", "1..2", "1.x", "1.0.0-", "1.0.0+", "${version}"})
  void theseAreNoVersions(String text) {
    assertThat(Versions.isVersion(text)).isFalse();
  }
}
