package dev.twofold.spring;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The properties that start with {@code twofold}.
 *
 * @param kurrentdb Connection string of the KurrentDB server to follow.
 * @param events JSON array or JSON Lines file to read events from, instead of a server.
 * @param database JDBC URL of a SQLite or PostgreSQL store, instead of the application's
 *     DataSource.
 * @param projections Names of the projections to run. By default, all that target the JVM.
 * @param autoStart Whether to run the projections. If not, the application only reads what another
 *     process writes.
 * @param awaitCaughtUp How long startup may wait for the projections to catch up, before it fails.
 *     By default it does not wait.
 * @param emit Whether to append emitted events to the source.
 * @param parkFailures Names of the projections that park a failing partition instead of stopping.
 * @param threads Number of threads that decode events. By default, one for each processor.
 * @param maxBatchSize Most handled events in one transaction. By default, only time and memory
 *     limit them.
 * @param cacheSize Memory for cached states. By default, a fifth of the heap.
 * @param stuckAfter How long a handler may run before it is reported as stuck. By default, 10
 *     seconds.
 * @param http The status page.
 */
@ConfigurationProperties("twofold")
public record TwofoldProperties(
    @Nullable String kurrentdb,
    @Nullable Path events,
    @Nullable String database,
    @DefaultValue List<String> projections,
    @DefaultValue("true") boolean autoStart,
    @Nullable Duration awaitCaughtUp,
    boolean emit,
    @DefaultValue List<String> parkFailures,
    @Nullable Integer threads,
    @Nullable Integer maxBatchSize,
    @Nullable DataSize cacheSize,
    @Nullable Duration stuckAfter,
    @DefaultValue Http http) {

  /**
   * Where the status page is served.
   *
   * @param port Port of the status page and HTTP reads. They are off unless it is set.
   * @param address Address to listen on. Whoever can reach it can read every state.
   * @param hosts Host names that requests may use, beside localhost and the address.
   */
  public record Http(
      @Nullable Integer port,
      @DefaultValue("127.0.0.1") String address,
      @DefaultValue List<String> hosts) {}

  /** Leaves the values out, since the connection strings may hold passwords. */
  @Override
  public String toString() {
    return "TwofoldProperties";
  }
}
