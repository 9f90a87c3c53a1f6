package dev.twofold.runtime.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLDecoder;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Maps an address to its answer. */
final class Routes {
  private static final Pattern OF_PROJECTION = Pattern.compile("/projection/([^/]+)/(\\w+)/?");
  private static final Reply NOT_FOUND = Reply.text(404, "Not found");

  private final Shown shown;
  private final Overview overview;

  Routes(Shown shown) {
    this.shown = shown;
    overview = new Overview(shown);
  }

  Reply answer(URI request) {
    return switch (String.valueOf(request.getPath())) {
      case "/" -> asset("index.html", "text/html");
      case "/page.css" -> asset("page.css", "text/css");
      case "/page.js", "/dom.js", "/chart.js", "/tabs.js" ->
          asset(request.getPath().substring(1), "text/javascript");
      case "/icon.svg" -> asset("icon.svg", "image/svg+xml");
      case "/status" -> Reply.json(overview.status());
      case "/health" -> overview.health();
      default -> {
        Matcher path = OF_PROJECTION.matcher(String.valueOf(request.getPath()));
        yield path.matches()
            ? ofProjection(path.group(1), path.group(2), parameters(request.getRawQuery()))
            : NOT_FOUND;
      }
    };
  }

  private Reply ofProjection(String name, String part, Map<String, String> parameters) {
    if (shown.definitions().apply(name).isEmpty() && !shown.store().projections().contains(name)) {
      return Reply.text(404, "There is no projection named " + name);
    }
    Reads reads = new Reads(name, shown.store());
    String partition = parameters.getOrDefault("partition", "");
    return switch (part) {
      case "state" -> Reply.json(reads.state(partition));
      case "result" -> Reply.json(reads.result(partition));
      case "partitions" ->
          Reply.json(
              reads.partitions(parameters.getOrDefault("prefix", ""), parameters.get("after")));
      case "parked" -> Reply.json(reads.parked());
      case "query" ->
          shown
              .script(name)
              .map(script -> new Reply(200, "application/javascript", read(script)))
              .orElse(Reply.text(404, name + " has no script here"));
      default -> NOT_FOUND;
    };
  }

  /** The server has already refused a malformed escape. */
  private static Map<String, String> parameters(@Nullable String query) {
    Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String pair : query == null ? new String[0] : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      parameters.putIfAbsent(parts[0], parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8));
    }
    return parameters;
  }

  private static Reply asset(String file, String mediaType) {
    return new Reply(200, mediaType, read(Routes.class.getResource(file)));
  }

  private static String read(URL resource) {
    try {
      return IOUtils.toString(resource, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
