package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.amount;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.internal.kurrent.KurrentSource;
import dev.twofold.runtime.model.Position;
import dev.twofold.runtime.model.SourceEvent;
import dev.twofold.runtime.source.EventSource;
import dev.twofold.runtime.standin.Names;
import dev.twofold.runtime.standin.TestServer;
import io.kurrent.dbclient.EventDataBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class KurrentSourceTest extends SourceContract {
  @RegisterExtension final TestServer server = new TestServer();

  @Override
  EventSource source() {
    return new KurrentSource(server.url());
  }

  @Override
  Names names() {
    return server.names;
  }

  @Override
  void append(List<SourceEvent> events) {
    server.append(events);
  }

  @Override
  List<SourceEvent> asRecorded(List<SourceEvent> events) {
    return server.written("account-.*");
  }

  @Override
  void deleteStreams(String soft, String hard) {
    server.softDelete(soft);
    server.hardDelete(hard);
  }

  @Override
  void replaceLog() {
    server.replace();
  }

  @Test
  void followsLiveAndReachesAPositionThatTheFilterHides() {
    try (Twofold twofold = open(accounts()).start()) {
      twofold.awaitCaughtUp(PATIENCE);
      server.append("account-a", "Added", amount(1));
      var hidden = EventDataBuilder.json("Added", "{}".getBytes(UTF_8)).build();
      var at = server.client().appendToStream(names().of("other"), hidden).join().getLogPosition();
      twofold.awaitPosition(
          new Position(at.getCommitUnsigned(), at.getPrepareUnsigned()), PATIENCE);
      assertThat(ownTotals(twofold)).isEqualTo(Map.of("account-a", 1L));
    }
  }
}
