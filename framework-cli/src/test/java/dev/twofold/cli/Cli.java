package dev.twofold.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.twofold.conformance.Checkout;
import dev.twofold.testing.internal.host.Documents;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What one command did. */
record Cli(int status, String out, String err) {
  static final Path CARTS = Checkout.file("examples/fixtures/carts.json");

  static Cli twofold(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            Stream.of(arguments).map(String::valueOf).toArray(String[]::new),
            new PrintWriter(out),
            new PrintWriter(err));
    assertThat(err.toString()).as("no stack trace").doesNotContain("\tat ", "TWOFOLD_TRACE");
    return new Cli(status, out.toString(), err.toString());
  }

  /** Asserts success, and returns the output. */
  String output() {
    assertThat(status).as(err).isZero();
    return out;
  }

  JsonNode json() {
    return Documents.parse(output());
  }

  /** Asserts an exit status, and returns standard error. */
  String failure(int expectedStatus) {
    assertThat(status).as(out + err).isEqualTo(expectedStatus);
    return err;
  }

  /** Writes a source file into a directory, which it returns. */
  static Path source(Path directory, String name, String code) throws IOException {
    Files.writeString(
        Files.createDirectories(directory).resolve(name + ".java"),
        "package shop; import dev.twofold.annotations.*;\n" + code);
    return directory;
  }
}
