package dev.twofold.runtime.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.twofold.runtime.internal.store.StoreUnavailableException;
import dev.twofold.runtime.model.TwofoldException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves {@link Routes} on the JDK's HTTP server, for reading only. */
public final class StatusServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StatusServer.class);
  private static final int THREADS = 8;
  private static final String OWN_CONTENT_ONLY =
      "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

  private final Routes routes;
  private final HostCheck hosts;
  private final HttpServer server;
  private final URI uri;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS, Thread.ofPlatform().name("twofold-http").daemon().factory());

  public StatusServer(Shown shown, InetSocketAddress address, List<String> hostNames) {
    String refusal = "Cannot serve HTTP on " + address.getHostString() + ":" + address.getPort();
    if (address.isUnresolved()) {
      throw new TwofoldException(refusal + ": there is no such host");
    }
    routes = new Routes(shown);
    hosts = new HostCheck(address, hostNames);
    // Otherwise each answer on a kept connection waits 40 ms between its headers and its body.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    try {
      server = HttpServer.create(address, 0);
      String host =
          address.getAddress().isAnyLocalAddress() ? "localhost" : address.getHostString();
      uri = new URI("http", null, host, server.getAddress().getPort(), "/", null, null);
    } catch (IOException | URISyntaxException e) {
      throw new TwofoldException(refusal + ": " + e.getMessage(), e);
    }
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public URI uri() {
    return uri;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = answer(exchange);
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.mediaType() + "; charset=utf-8");
      headers.set("Content-Security-Policy", OWN_CONTENT_ONLY);
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      headers.set("Cache-Control", "no-store");
      headers.set("Allow", "GET, HEAD");
      byte[] body = reply.body().getBytes(UTF_8);
      boolean empty = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(reply.status(), empty ? -1 : body.length);
      if (!empty) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Reply answer(HttpExchange exchange) {
    if (!hosts.allows(exchange.getRequestHeaders().get("Host"))) {
      return Reply.text(
          403,
          "This host name is not allowed. Add it with --http-host, or pass it to serveHttp in Java.");
    }
    if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
      return Reply.text(405, "This server only reads.");
    }
    try {
      return routes.answer(exchange.getRequestURI());
    } catch (TwofoldException e) {
      return Reply.text(
          e instanceof StoreUnavailableException ? 503 : 500, String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      LOG.error("A request for {} failed", exchange.getRequestURI().getRawPath(), e);
      return Reply.text(500, "The request failed. The log has the cause.");
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
