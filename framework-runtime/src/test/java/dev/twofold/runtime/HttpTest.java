package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.twofold.runtime.model.ProjectionFailedException;
import dev.twofold.runtime.spi.Partitioning;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpTest extends StoreFixture {
  private URI server;

  private record Answer(int status, String headers, String body) {}

  @Override
  Twofold.Builder onStore() {
    return Twofold.builder();
  }

  private Twofold serve(Accounts projection) {
    Twofold twofold = open(projection);
    server = twofold.serveHttp(0);
    return twofold;
  }

  /** By hand, since the JDK's clients do not let a caller choose the Host header. */
  private Answer send(String method, String path, String host) throws IOException {
    try (Socket socket = new Socket(server.getHost(), server.getPort())) {
      String header = host == null ? "" : "Host: " + host + "\r\n";
      socket
          .getOutputStream()
          .write((method + " " + path + " HTTP/1.0\r\n" + header + "\r\n").getBytes(UTF_8));
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    }
  }

  private Answer get(String path) throws IOException {
    return send("GET", path, "localhost:" + server.getPort());
  }

  private String body(String path) throws IOException {
    Answer answer = get(path);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return answer.body();
  }

  private JsonNode json(String path) throws IOException {
    return new ObjectMapper().readTree(body(path));
  }

  @Test
  void answersForStatesAsKurrentDbDoes() throws IOException {
    add("a&b=ü +/", 7);
    serve(new Accounts()).run();
    String key = URLEncoder.encode("account-a&b=ü +/", UTF_8);

    Answer state = get("/projection/accounts/state?partition=" + key);
    assertThat(state.body()).isEqualTo("{\"total\":7,\"note\":null}");
    assertThat(state.headers()).containsIgnoringCase("content-type: application/json");
    assertThat(body("/projection/accounts/result?partition=" + key)).isEqualTo(state.body());
    assertThat(body("/projection/accounts/state?partition=nobody")).isEmpty();
    assertThat(body("/projection/accounts/result")).isEmpty();
    assertThat(body("/projection/accounts/query")).contains("fromCategory");
    assertThat(get("/projection/missing/state").status()).isEqualTo(404);
    assertThat(get("/projection/accounts/state?partition=%zz").status()).isEqualTo(400);
  }

  @Test
  void anUnpartitionedProjectionNeedsNoKey() throws IOException {
    add("a", 7);
    serve(new Accounts().with(a -> a.partitioning = Partitioning.NONE).with(a -> a.results = true))
        .run();

    assertThat(json("/projection/accounts/state").path("total").asInt()).isEqualTo(7);
    assertThat(body("/projection/accounts/result?partition=")).isEqualTo("-7");
  }

  @Test
  void theRootPartitionHoldsASharedState() throws IOException {
    add("a", 1);
    add("b", 2);
    serve(new Accounts().with(a -> a.shared = true)).run();

    assertThat(json("/projection/accounts/state").path("total").asInt()).isEqualTo(5);
  }

  @Test
  void pagesThroughTheKeysWithAPrefix() throws IOException {
    IntStream.range(0, 300).forEach(i -> add(Integer.toString(i), 1));
    serve(new Accounts()).run();

    List<String> keys = new ArrayList<>();
    for (String after = ""; after != null; ) {
      JsonNode page = json("/projection/accounts/partitions?prefix=account-1" + after);
      keys.addAll(page.findValuesAsText("key"));
      after = page.path("next").isNull() ? null : "&after=" + page.path("next").asText();
    }
    assertThat(keys).hasSize(111).isSorted().doesNotHaveDuplicates().startsWith("account-1");
  }

  @Test
  void showsAFaultWithItsEventAndWhatWaitsBehindIt() throws IOException {
    add("a", 1);
    Twofold twofold = serve(new Accounts());
    twofold.run();
    assertThat(json("/health").at("/accounts/condition").asText()).isEqualTo("stopped");
    events.append("account-a", "Failed", "{\"amount\":9007199254740993}");
    events.append("account-a", "Ignored", "{}");
    add("b", 1);
    assertThatThrownBy(twofold::run).isInstanceOf(ProjectionFailedException.class);

    assertThat(get("/health").status()).isEqualTo(503);
    await().until(() -> json("/status").at("/projections/0/lag").asInt() == 2);
    assertThat(json("/status").at("/projections/0/generations/0/fault/body").asText())
        .isEqualTo("{\"amount\":9007199254740993}");
  }

  @ParameterizedTest
  @CsvSource({
    "GET, LOCALHOST:1, 200",
    "GET, '[::1]:80', 200",
    "HEAD, status.example, 200",
    "GET, other.example, 403",
    "GET, localhost.other.example, 403",
    "GET, 192.0.2.1, 403",
    "GET, , 403",
    "POST, localhost, 405",
    "DELETE, localhost, 405"
  })
  void onlyReadsAndOnlyUnderAKnownName(String method, String host, int status) throws IOException {
    server =
        open(new Accounts())
            .serveHttp(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "Status.example");

    assertThat(send(method, "/status", host).status()).isEqualTo(status);
  }

  @Test
  void servesNoOtherResource() throws IOException {
    serve(new Accounts());

    assertThat(get("/Routes.class").status()).isEqualTo(404);
    assertThat(get("/../http/page.js").status()).isEqualTo(404);
  }

  @Test
  void namesATakenPortAndFreesItOnClosing() {
    Twofold first = serve(new Accounts());
    Twofold second = open(new Accounts());

    assertThat(server.getHost()).isEqualTo("127.0.0.1");
    assertThatThrownBy(() -> second.serveHttp(server.getPort()))
        .hasMessageStartingWith("Cannot serve HTTP on 127.0.0.1:" + server.getPort());
    first.close();
    assertThat(second.serveHttp(server.getPort())).isEqualTo(server);
  }
}
