package dev.twofold.cli;

import static dev.twofold.cli.Cli.twofold;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.standin.KurrentStandIn;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | runn                                       | Did you mean: twofold run
          2 | run                                        | --events FILE or --kurrentdb URL
          2 | run --events a --kurrentdb b               | not both
          2 | state pony-jump-count                      | --db
          2 | build --source src                         | --out
          2 | verify                                     | --events
          1 | run --events missing.json                  | missing.json does not exist
          1 | verify --events missing.json               | missing.json does not exist
          1 | status --db jdbc:sqlite:target/typo.db     | typo.db does not exist
          1 | run pony --events a                        | There are:
          1 | run --events a --source missing            | missing does not exist
          1 | run --events a --classpath missing.jar     | missing.jar does not exist
          1 | run --events a --classpath src             | no projection on the class path
          1 | run --events pom.xml                       | pom.xml:1:
          """)
  void saysWhatIsWrong(int status, String words, String message) {
    Cli command = twofold((Object[]) words.split(" "));

    assertThat(command.failure(status)).contains(message);
    assertThat(command.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run --kurentdb kurrentdb://admin:s3c/r@et@SERVER",
        "run --kurrentdb=wrong://admin:s3c/r@et@SERVER --until-caught-up",
        "run kurrentdb://admin:s3c/r@et@SERVER --events a",
        "run --events postgres://admin:s3c/r@et@SERVER",
        "run --kafka admin:s3c/r@et@SERVER --topic t",
        "run --kafka SERVER --topic t --kafka-property ssl.key.password:s3c;r@et",
        "status --db jdbc:unknown:db?user=admin&password=s3c/r@et",
        "status --bd jdbc:unknown:db?user=admin&Password=s3c/r@et"
      })
  void neverShowsAPassword(String words) {
    try (KurrentStandIn server = new KurrentStandIn()) {
      String address = URI.create(server.connectionString()).getAuthority();
      Cli command = twofold((Object[]) words.replace("SERVER", address).split(" "));

      assertThat(command.status()).isNotZero();
      assertThat(command.out() + command.err()).isNotBlank().doesNotContain("s3c", "r@et");
    }
  }

  @Test
  void withNoCommandItListsThem() {
    assertThat(twofold().failure(2)).contains("rebuild", "verify");
  }
}
