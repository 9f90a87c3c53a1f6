package dev.twofold.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.standin.KurrentStandIn;
import io.kurrent.dbclient.KurrentDBConnectionString;
import io.kurrent.dbclient.UserCredentials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentTest {
  @TempDir Path folder;

  private Path write(String config) throws IOException {
    return Files.writeString(folder.resolve("twofold.toml"), config);
  }

  private EnvironmentOptions staging(String config) throws IOException {
    EnvironmentOptions options = new EnvironmentOptions();
    options.name = "staging";
    options.configure(ConfigFile.find(write(config)), null);
    options.variables = Map.of("SECRET", "p@ss w$rd&/", "HOST", "127.0.0.1:1")::get;
    return options;
  }

  @Test
  void encodesSecretsButNotOtherVariables() throws IOException {
    EnvironmentOptions options =
        staging(
            """
            \uFEFF[env.staging]
            kurrentdb = 'kurrentdb://me:${SECRET}@${HOST}'
            db = 'jdbc:postgresql://${HOST}/d?password=${SECRET}'
            """
                .replace("\n", "\r\n"));

    String url = options.or(null, "kurrentdb");
    assertThat(url).isEqualTo("kurrentdb://me:p%40ss%20w%24rd%26%2F@127.0.0.1:1");
    assertThat(KurrentDBConnectionString.parseOrThrow(url).getDefaultCredentials())
        .usingRecursiveComparison()
        .isEqualTo(new UserCredentials("me", "p@ss w$rd&/"));
    assertThat(options.or(null, "db"))
        .isEqualTo("jdbc:postgresql://127.0.0.1:1/d?password=p%40ss%20w%24rd%26%2F");
    assertThat(options.or("given", "db")).isEqualTo("given");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[env.prod] | has no [env.staging]. It has: [prod]",
        "env.staging.kurentdb = \"s3cret\" | not kurentdb",
        "env.staging.kurrentdb = \"${NONE}\" | variable NONE",
        "env.staging.kurrentdb = s3cret | twofold.toml:1"
      })
  void namesTheMistakeButNoSecret(String config, String message) {
    assertThatThrownBy(() -> staging(config).or(null, "kurrentdb"))
        .hasMessageContaining(message)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void commandsFindTheirServerAndStoreByName() throws Exception {
    try (KurrentStandIn server = new KurrentStandIn(GraalScripts::load).load(Cli.CARTS)) {
      Path file =
          write(
              "[env.staging]\nkurrentdb = '%s'\ndb = 'jdbc:sqlite:%s'"
                  .formatted(server.connectionString(), folder.resolve("store.db")));
      Function<String, String> twofold =
          words ->
              Cli.twofold(
                      Stream.concat(
                              Stream.of(words.split(" ")),
                              Stream.of("--env", "staging", "--config", file))
                          .toArray())
                  .output();

      assertThat(twofold.apply("deploy xbox-one-s-counter --yes")).contains("Running");
      server.append("cart-1", "ItemAdded", "{\"Description\":\"Xbox One S\"}");
      assertThat(twofold.apply("run xbox-one-s-counter --until-caught-up")).contains("handled");
      server.append("cart-1", "ItemAdded", "{\"Description\":\"Xbox One S\"}");

      assertThat(twofold.apply("state xbox-one-s-counter")).isEqualTo("{\"count\":4}\n");
      assertThat(twofold.apply("state xbox-one-s-counter --server")).isEqualTo("{\"count\":5}\n");
    }
  }
}
