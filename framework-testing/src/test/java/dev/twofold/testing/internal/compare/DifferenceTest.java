package dev.twofold.testing.internal.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.testing.internal.host.Documents;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"a":1,"b":2} | {"b":2,"a":1}
          100           | 1E+2
          1.0           | 1
          0             | -0
          4.9E-324      | 5e-324
          """)
  void spellingAndKeyOrderDoNotCount(String expected, String actual) {
    assertThat(Difference.first("state", Documents.parse(expected), Documents.parse(actual)))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          9007199254740993         | 9007199254740992 | state
          1.00000000000000000001   | 1                | state
          0.3                      | 0.30000000000000004 | state
          "1"                      | 1                | state
          {"a":null}               | {}               | state.a
          {}                       | {"a b":1}        | state["a b"]
          {"a":[1,{"b":2}]}        | {"a":[1,{"b":3}]} | state.a[1].b
          [1]                      | [1,2]            | state[1]
          """)
  void namesTheFirstFieldThatDiffers(String expected, String actual, String path) {
    assertThat(Difference.first("state", Documents.parse(expected), Documents.parse(actual)))
        .map(Difference::path)
        .contains(path);
  }
}
