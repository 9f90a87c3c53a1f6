package dev.twofold.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.twofold.runtime.standin.KurrentStandIn;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.client.RestClient;

class ShopApplicationTest {
  private RestClient http;

  private String get(String path) {
    return http.get()
        .uri(path)
        .retrieve()
        .onStatus(any -> true, (in, out) -> {})
        .body(String.class);
  }

  private void awaitText(String path, String... texts) {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> assertThat(get(path)).contains(texts));
  }

  @Test
  void followsAServerAndReportsItsHealthAndMetrics(@TempDir Path folder) {
    try (KurrentStandIn server = new KurrentStandIn()) {
      server.append("shoppingCart-1", "ItemAdded", "{\"description\": \"Kettle\"}");
      try (ConfigurableApplicationContext shop =
          SpringApplication.run(
              ShopApplication.class,
              "--server.port=0",
              "--logging.level.root=off",
              "--spring.main.banner-mode=off",
              "--spring.datasource.url=jdbc:sqlite:" + folder.resolve("shop.db"),
              "--twofold.kurrentdb=" + server.connectionString(),
              "--twofold.await-caught-up=1m")) {
        http =
            RestClient.create(
                "http://127.0.0.1:" + shop.getEnvironment().getProperty("local.server.port"));
        assertThat(get("/carts/1")).isEqualTo("{\"items\":[\"Kettle\"]}");

        server.append("shoppingCart-1", "ItemAdded", "{\"description\": \"Tea\"}");
        awaitText("/carts", "[\"Kettle\",\"Tea\"]");
        awaitText("/actuator/metrics/twofold.events?tag=projection:cart", "\"value\":2.0");
        awaitText("/actuator/health/twofold", "UP", "LIVE");

        server.append("shoppingCart-1", "ItemAdded", "{not JSON");
        awaitText("/actuator/health/twofold", "DOWN", "FAULTED", "2@shoppingCart-1");
        assertThat(get("/carts/1")).contains("Tea");
      }
    }
  }
}
