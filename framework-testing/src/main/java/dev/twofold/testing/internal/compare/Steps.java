package dev.twofold.testing.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.twofold.testing.internal.host.Documents;
import dev.twofold.testing.internal.host.Emitted;
import dev.twofold.testing.internal.host.Host;
import dev.twofold.testing.internal.host.Step;
import java.util.List;
import java.util.Optional;

/** Compares and describes what one event did on two hosts. */
final class Steps {
  private Steps() {}

  /** Finds the first field in which a host's step differs from the expected one. */
  static Optional<Difference> compare(Step.Applied expected, Step.Applied actual, Host host) {
    return Difference.first(
            "partition",
            TextNode.valueOf(expected.partition()),
            TextNode.valueOf(actual.partition()))
        .or(() -> Difference.first("state", expected.state(), actual.state()))
        .or(() ->
            host.reportsEveryStep() ? compareSharedAndResult(expected, actual) : Optional.empty())
        .or(() -> compareEmitted(expected.emitted(), actual.emitted(), host))
        .or(() ->
            Difference.first(
                "logs",
                Documents.MAPPER.valueToTree(expected.logs()),
                Documents.MAPPER.valueToTree(actual.logs())));
  }

  private static Optional<Difference> compareSharedAndResult(
      Step.Applied expected, Step.Applied actual) {
    return Difference.first("shared", expected.shared(), actual.shared())
        .or(() -> Difference.first("result", expected.result(), actual.result()));
  }

  private static Optional<Difference> compareEmitted(
      List<Emitted> expected, List<Emitted> actual, Host host) {
    JsonNode wanted = Emitted.toJson(expected);
    JsonNode given = Emitted.toJson(actual);
    if (host.reportsMetadataAsText()) {
      for (int i = 0; i < given.size(); i++) {
        restoreTypes(wanted.path(i).path("metadata"), given.path(i).path("metadata"));
      }
    }
    return Difference.first("emitted", wanted, given);
  }

  /** Parses each reported value that is not meant to be a string. */
  private static void restoreTypes(JsonNode wanted, JsonNode given) {
    wanted.forEachEntry((name, value) -> {
      if (!value.isTextual() && given instanceof ObjectNode object && given.has(name)) {
        Documents.tryParse(given.get(name).asText()).ifPresent(parsed -> object.set(name, parsed));
      }
    });
  }

  static String describe(Step step) {
    return switch (step) {
      case Step.Failed(String message) -> "fails: " + message;
      case Step.Skipped(String reason) -> "skips it: " + reason;
      case Step.Applied _ -> "handles it";
    };
  }
}
