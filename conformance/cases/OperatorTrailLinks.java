package cases;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.twofold.annotations.Context;
import dev.twofold.annotations.FromAll;
import dev.twofold.annotations.Metadata;
import dev.twofold.annotations.WhenAny;
import java.util.Optional;

@FromAll
public class OperatorTrailLinks {
  record Operator(String id) {}

  record Audit(Operator operator, @JsonProperty("$correlationId") String correlationId) {}

  record Trace(@JsonProperty("$correlationId") String correlationId) {}

  private int linked;
  private int anonymous;

  @WhenAny
  void route(@Metadata Audit audit, Context context) {
    if (context.streamId().startsWith("scratch-")) {
      return;
    }
    Optional<String> operator =
        Optional.ofNullable(audit)
            .map(Audit::operator)
            .map(Operator::id)
            .filter(id -> !id.isEmpty());
    if (operator.isPresent()) {
      context.linkTo("trail-" + operator.get(), new Trace(audit.correlationId()));
      linked++;
    } else {
      anonymous++;
    }
  }
}
