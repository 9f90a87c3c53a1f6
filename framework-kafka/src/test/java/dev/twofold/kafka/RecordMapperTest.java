package dev.twofold.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.twofold.runtime.model.SourceEvent;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class RecordMapperTest {
  private static final String ID = "0b7e1d52-4f0c-4a55-9d0e-6f1c2a3b4c5d";

  private static SourceEvent map(byte[] key, String... headers) throws Exception {
    ConsumerRecord<byte[], byte[]> record =
        new ConsumerRecord<>("events", 2, 41, key, "{}".getBytes(UTF_8));
    for (int i = 0; i < headers.length; i += 2) {
      record.headers().add(headers[i], headers[i + 1].getBytes(UTF_8));
    }
    return RecordMapper.standard().map(record);
  }

  @Test
  void theKeyIsTheStreamAndTheOffsetItsNumber() throws Exception {
    SourceEvent event =
        map("café-1".getBytes(UTF_8), "eventType", "Opened", "eventId", ID, "user", "ann");
    assertThat(event).hasToString("41@café-1 Opened");
    assertThat(event.eventId()).hasToString(ID);
    assertThat(event.metadataText()).isEqualTo("{\"user\":\"ann\"}");
  }

  @Test
  void readsCloudEvents() throws Exception {
    SourceEvent event =
        map(
            null,
            "ce_type",
            "Opened",
            "ce_subject",
            "shop-1",
            "ce_id",
            "7",
            "ce_source",
            "/a",
            "ce_time",
            "2026-03-01T13:00:00+01:00");
    assertThat(event).hasToString("41@shop-1 Opened");
    assertThat(event.created()).isEqualTo("2026-03-01T12:00:00Z");
    assertThat(event.metadataText()).contains("\"source\":\"/a\"");
    SourceEvent other =
        map("shop-2".getBytes(UTF_8), "ce_type", "Opened", "ce_id", "7", "ce_source", "/b");
    assertThat(other.streamId()).isEqualTo("shop-2");
    assertThat(other.eventId()).isNotEqualTo(event.eventId());
  }

  @Test
  void readsWhatKurrentDbsSinkWrites() throws Exception {
    SourceEvent event =
        map(
            null,
            "esdb-record-stream-id",
            "shop-1",
            "esdb-record-schema-subject",
            "Opened",
            "esdb-record-stream-revision",
            "3",
            "esdb-connector-id",
            "c",
            "esdb-record-headers-user",
            "ann");
    assertThat(event).hasToString("3@shop-1 Opened");
    assertThat(event.metadataText()).isEqualTo("{\"user\":\"ann\"}");
  }

  @Test
  void namesWhatIsWrongWithARecord() {
    assertThatThrownBy(() -> map(new byte[] {-1}, "eventType", "Opened"))
        .hasMessage("its key is not UTF-8 text");
    assertThatThrownBy(() -> map(new byte[] {'a'})).hasMessage("its header eventType is missing");
    assertThatThrownBy(() -> map(new byte[] {'a'}, "ce_type", "T", "ce_time", "noon"))
        .hasMessageContaining("ce_time is not a time");
  }
}
