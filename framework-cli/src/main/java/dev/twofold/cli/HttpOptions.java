package dev.twofold.cli;

import com.google.common.net.HostAndPort;
import dev.twofold.runtime.Twofold;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Where the status page is served. */
final class HttpOptions {
  @Option(
      names = "--http",
      paramLabel = "[ADDRESS:]PORT",
      converter = Address.class,
      description = "Serve the status page and reads over HTTP. Default address: 127.0.0.1.")
  @Nullable InetSocketAddress address;

  @Option(
      names = "--http-host",
      paramLabel = "NAME",
      split = ",",
      description = "A host name that HTTP requests may use, beside localhost.")
  List<String> hostNames = new ArrayList<>();

  boolean isGiven() {
    return address != null;
  }

  void serve(Twofold twofold, PrintWriter err) {
    if (address != null) {
      URI page = twofold.serveHttp(address, hostNames.toArray(String[]::new));
      err.println("The status page is at " + page);
      err.flush();
    }
  }

  /** Keeps the page up until the command is stopped. */
  void awaitStop() {
    try {
      Thread.sleep(Long.MAX_VALUE);
    } catch (InterruptedException _) {
      // Being stopped is how serving ends.
    }
  }

  static final class Address implements ITypeConverter<InetSocketAddress> {
    @Override
    public InetSocketAddress convert(String text) {
      try {
        HostAndPort given = HostAndPort.fromString(text.contains(":") ? text : ":" + text);
        return new InetSocketAddress(
            given.getHost().isEmpty() ? "127.0.0.1" : given.getHost(), given.getPort());
      } catch (IllegalArgumentException | IllegalStateException _) {
        throw new TypeConversionException(
            "'" + text + "' is not a port such as 8080, or an address such as 0.0.0.0:8080");
      }
    }
  }
}
