package dev.twofold.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.UnixOperatingSystemMXBean;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * What {@link SoakTest} watches, in a JVM of its own because the stand-in keeps every event. It
 * answers each line of standard input with one line.
 */
public final class SoakedProcess {
  private final List<Twofold> instances = new ArrayList<>();
  private final List<URI> pages = new ArrayList<>();
  private final List<MeterRegistry> registries = new ArrayList<>();

  private SoakedProcess(String server, String postgres, String sqlite) {
    add(Twofold.builder().database(postgres).projection(SqlContract.tabled()).emit(), server);
    add(Twofold.builder().database(postgres).projection(quiet(KilledProcess.audit())), server);
    add(
        Twofold.builder()
            .database(sqlite)
            .projection(quiet(SqlContract.tabled()))
            .projection(quiet(KilledProcess.audit())),
        server);
  }

  private static Accounts quiet(Accounts projection) {
    return projection.with(a -> a.emits = false);
  }

  private void add(Twofold.Builder builder, String server) {
    Twofold twofold =
        builder
            .kurrentDb(server)
            .onCommit(commit -> {
              if (commit.changed().contains("account-7")) {
                throw new IllegalStateException("A listener's own failure");
              }
            })
            .build();
    MeterRegistry registry = new SimpleMeterRegistry();
    new TwofoldMetrics(twofold).bindTo(registry);
    registries.add(registry);
    pages.add(twofold.serveHttp(0));
    instances.add(twofold.start());
  }

  public static void main(String[] args) throws IOException {
    SoakedProcess process = new SoakedProcess(args[0], args[1], args[2]);
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try {
      for (String command; (command = commands.readLine()) != null; ) {
        System.out.println(process.obey(command));
      }
    } finally {
      process.instances.forEach(Twofold::close);
    }
  }

  private String obey(String command) throws IOException {
    switch (command) {
      case "rebuild" -> List.of(0, 2).forEach(i -> instances.get(i).rebuild("accounts"));
      case "restart" -> {
        instances.forEach(Twofold::stop);
        instances.forEach(Twofold::start);
      }
      case "close" -> instances.forEach(Twofold::close);
      case "threads" -> {
        // Only a collection ends the idle thread of a KurrentDB client that was shut down.
        System.gc();
        return Thread.getAllStackTraces().keySet().stream()
            .map(Thread::getName)
            .toList()
            .toString();
      }
      case "measure" -> {
        return measure();
      }
      default -> throw new IllegalArgumentException(command);
    }
    return "done";
  }

  private String measure() throws IOException {
    instances.forEach(twofold -> twofold.awaitCaughtUp(Duration.ofMinutes(2)));
    for (URI page : pages) {
      IOUtils.toString(page.resolve("status"), UTF_8);
    }
    registries.forEach(
        all -> all.forEachMeter(meter -> meter.measure().forEach(m -> m.getValue())));
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1024
        + " "
        + ManagementFactory.getThreadMXBean().getThreadCount()
        + " "
        + ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
            .getOpenFileDescriptorCount();
  }
}
