package dev.twofold.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.kafka.broker.Broker;
import java.util.List;
import java.util.Map;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

/**
 * A checkpoint names its topic by an id that the broker draws, so no checked-in store can hold one.
 * Its text is here instead, and never changes: if this fails, the code needs a migration.
 */
class ReleasedCheckpointTest extends Cluster {
  private static String ledgerOfRelease01(String topic, Object topicId) {
    return """
    {"checkpoint":{"position":{"commit":3,"prepare":3},"token":"offsets %s (%s): 0=2 4=1"},\
    "fraction":1.0,"shared":null,"handled":{"Added":3},"emitted":0,"parked":0,"stop":null}\
    """
        .formatted(topic, topicId);
  }

  @Test
  void carriesOnFromRelease01() {
    Twofold twofold = open(worker(accounts()));
    twofold.run();
    write(0, "a", "Added", 1);
    write(0, "a", "Added", 2);
    write(4, "b", "Added", 3);
    Object topicId =
        Broker.get(broker.admin().describeTopics(List.of(topic)).allTopicNames())
            .get(topic)
            .topicId();
    Jdbi.create(url)
        .useHandle(sql ->
            sql.execute(
                "update twofold_generations set ledger = ?", ledgerOfRelease01(topic, topicId)));
    write(0, "c", "Added", 4);
    write(4, "d", "Added", 5);
    write(5, "e", "Added", 6);

    twofold.run();
    assertThat(table()).isEqualTo(Map.of("account-c", 4L, "account-d", 5L, "account-e", 6L));
  }
}
