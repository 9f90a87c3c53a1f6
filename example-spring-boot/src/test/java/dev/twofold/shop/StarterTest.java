package dev.twofold.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.twofold.runtime.ReadModel;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.model.Condition;
import dev.twofold.runtime.source.MemoryEvents;
import dev.twofold.spring.TwofoldAutoConfiguration;
import dev.twofold.spring.TwofoldCustomizer;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.JdbcTemplateAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;

/** The starter's tests are here, where there is a generated projection for it to find. */
class StarterTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final MemoryEvents events = new MemoryEvents();

  @TempDir Path folder;

  private ApplicationContextRunner application() {
    return new ApplicationContextRunner()
        .withConfiguration(
            AutoConfigurations.of(
                DataSourceAutoConfiguration.class,
                JdbcTemplateAutoConfiguration.class,
                TwofoldAutoConfiguration.class))
        .withPropertyValues("spring.datasource.url=jdbc:sqlite:" + folder.resolve("shop.db"));
  }

  private ApplicationContextRunner following() {
    events.append("shoppingCart-1", "ItemAdded", "{\"description\": \"Kettle\"}");
    return application()
        .withBean(MemoryEvents.class, () -> events)
        .withPropertyValues("twofold.await-caught-up=1m");
  }

  @Test
  void writesToTheApplicationsDatabaseWhichAnotherInstanceOnlyReads() {
    following()
        .withPropertyValues("spring.datasource.hikari.auto-commit=false")
        .run(writer ->
            assertThat(
                    writer
                        .getBean(JdbcTemplate.class)
                        .queryForObject("select items from carts", String.class))
                .isEqualTo("[\"Kettle\"]"));

    application()
        .withPropertyValues("twofold.auto-start=false")
        .run(reader -> {
          ReadModel<Cart> carts =
              reader
                  .<ReadModel<Cart>>getBeanProvider(
                      ResolvableType.forClassWithGenerics(ReadModel.class, Cart.class))
                  .getObject();
          assertThat(carts.find("shoppingCart-1").orElseThrow().getItems())
              .containsExactly("Kettle");
        });
  }

  @Test
  void stopsWithTheContextAndCarriesOnWhenItStartsAgain() {
    List<String> changed = new CopyOnWriteArrayList<>();
    following()
        .withBean(
            TwofoldCustomizer.class,
            () -> builder -> builder.onCommit(commit -> changed.addAll(commit.changed())))
        .run(context -> {
          Twofold twofold = context.getBean(Twofold.class);
          context.stop();
          assertThat(twofold.operations("cart").health().condition()).isEqualTo(Condition.STOPPED);
          events.append("shoppingCart-2", "ItemAdded", "{}");
          assertThat(twofold.readModel(Cart.class).count()).isEqualTo(1);

          context.start();
          twofold.awaitCaughtUp(PATIENCE);
        });
    assertThat(changed).containsExactly("shoppingCart-1", "shoppingCart-2");
  }

  @Test
  void needsNeitherActuatorNorMicrometer() {
    following()
        .withClassLoader(
            new FilteredClassLoader("org.springframework.boot.health", "io.micrometer.core"))
        .run(context ->
            assertThat(context)
                .hasSingleBean(Twofold.class)
                .doesNotHaveBean("twofoldMetrics")
                .doesNotHaveBean("twofoldHealthIndicator"));
  }

  @Test
  void refusesToStartOnAMistakeInTheProperties() {
    application().run(c -> assertThat(c).getFailure().hasMessageContaining("no source of events"));
    application()
        .withPropertyValues("twofold.events=a.json", "twofold.kurrentdb=kurrentdb://127.0.0.1")
        .run(c -> assertThat(c).getFailure().hasMessageContaining("mutually exclusive"));
    following()
        .withPropertyValues("twofold.projections=carts")
        .run(c -> assertThat(c).getFailure().rootCause().hasMessageContaining("There are: cart"));
  }

  @Test
  void describesItsPropertiesToEditors() throws IOException {
    URL classes =
        TwofoldAutoConfiguration.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader starter = new URLClassLoader(new URL[] {classes}, null)) {
      assertThat(
              new ClassPathResource("META-INF/spring-configuration-metadata.json", starter)
                  .getContentAsString(UTF_8))
          .contains("twofold.kurrentdb", "Connection string", "twofold.http.port");
    }
  }
}
