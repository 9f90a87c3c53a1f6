package dev.twofold.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The generated handler obeys whatever facts lie beside it. */
class BodyFactsTest {
  private static Build build;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    build =
        new Build(folder)
            .compile(
                """
                @FromAll @Projection(targets = Target.JVM) class P {
                  record Tagged(String tag, int unread) {}
                  Set<String> tags = Set.of();
                  List<String> first, second;
                  @When void on(Tagged e) {
                    if (tags.isEmpty()) tags = new LinkedHashSet<>();
                    tags.add(e.tag());
                  }
                  @When("Alias") void alias() { first = second = new ArrayList<>(); }
                  @When("Constant") void constant() { first = second = List.of("x"); }
                }
                """);
  }

  private static Fold withFacts(String facts) throws IOException {
    Files.writeString(build.classes.resolve("Twofold_P.facts"), facts);
    return build.fold();
  }

  @Test
  void onlyFieldsThatAreReadAreChecked() throws Exception {
    String body = "{'unread':'not a number','tag':'a'}";

    assertThat(withFacts("reads P$Tagged#tag").on("Tagged", body)).contains("'tags':['a']");
    assertThatThrownBy(() -> withFacts("readsAll").on("Tagged", body))
        .hasMessageStartingWith("Field 'unread'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {"LINKED | ['b','a']", "SORTED | ['a','b']"})
  void anImmutableInitialValueLeavesTheKindToTheFacts(String kind, String expected)
      throws Exception {
    Fold fold = withFacts("readsAll\nkind P#tags " + kind);
    fold.on("Tagged", "{'tag':'b'}");

    assertThat(fold.on("Tagged", "{'tag':'a'}")).contains(expected);
  }

  @Test
  void aMutableObjectInAnExclusiveSlotIsNotStoredTwice() throws Exception {
    Fold fold = withFacts("exclusive P#second");

    assertThat(fold.on("Constant", "{}")).contains("'first':['x'],'second':['x']");
    assertThatThrownBy(() -> fold.on("Alias", "{}"))
        .hasMessageStartingWith("One object is stored twice, in P#first and P#second");
  }

  @Test
  void aProjectionThatFormatsNumbersRefusesALocaleWithOtherDigits() throws Exception {
    Locale before = Locale.getDefault(Locale.Category.FORMAT);
    Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("th-TH-u-nu-thai"));
    try {
      assertThat(withFacts("readsAll").on("Constant", "{}")).isNotNull();
      assertThatThrownBy(() -> withFacts("formatsDigits")).hasMessageContaining("Pass Locale.ROOT");
    } finally {
      Locale.setDefault(Locale.Category.FORMAT, before);
    }
  }
}
