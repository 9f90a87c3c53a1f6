package dev.twofold.spring;

import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.TwofoldMetrics;
import dev.twofold.runtime.source.EventSource;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.context.properties.source.MutuallyExclusiveConfigurationPropertiesException;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Adds a {@link Twofold}, a read model for each projection, a health indicator and metrics. */
@AutoConfiguration
@EnableConfigurationProperties(TwofoldProperties.class)
@Import(ReadModelBeans.class)
public final class TwofoldAutoConfiguration {
  TwofoldAutoConfiguration() {}

  /** Migrations come first: handlers may need their tables, and Flyway wants an empty schema. */
  @Bean
  @ConditionalOnMissingBean
  @DependsOnDatabaseInitialization
  Twofold twofold(
      TwofoldProperties properties,
      ObjectProvider<DataSource> dataSource,
      ObjectProvider<EventSource> source,
      ObjectProvider<TwofoldCustomizer> customizers,
      ApplicationContext context) {
    Twofold.Builder builder = Twofold.builder();
    Optional.ofNullable(context.getClassLoader()).ifPresent(builder::classLoader);
    chooseSource(builder, properties, source);
    if (properties.database() != null) {
      builder.database(properties.database());
    } else {
      builder.database(dataSource.getObject());
    }
    if (properties.emit()) {
      builder.emit();
    }
    builder.parkFailures(properties.parkFailures().toArray(String[]::new));
    Optional.ofNullable(properties.threads()).ifPresent(builder::threads);
    Optional.ofNullable(properties.maxBatchSize()).ifPresent(builder::maxBatchSize);
    Optional.ofNullable(properties.cacheSize())
        .ifPresent(size -> builder.cacheSize(size.toBytes()));
    Optional.ofNullable(properties.stuckAfter()).ifPresent(builder::stuckAfter);
    customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
    return builder.build();
  }

  private static void chooseSource(
      Twofold.Builder builder, TwofoldProperties properties, ObjectProvider<EventSource> beans) {
    MutuallyExclusiveConfigurationPropertiesException.throwIfMultipleNonNullValuesIn(given -> {
      given.put("twofold.kurrentdb", properties.kurrentdb());
      given.put("twofold.events", properties.events());
    });
    EventSource bean = beans.getIfAvailable();
    if (bean != null) {
      builder.source(bean);
    } else if (properties.kurrentdb() != null) {
      builder.kurrentDb(properties.kurrentdb());
    } else if (properties.events() != null) {
      builder.eventFile(properties.events());
    } else if (properties.autoStart()) {
      throw new InvalidConfigurationPropertyValueException(
          "twofold.kurrentdb",
          null,
          "There is no source of events. Set twofold.kurrentdb or twofold.events, or declare an EventSource bean. To read what another process writes, set twofold.auto-start=false.");
    }
  }

  @Bean
  ProjectionsLifecycle twofoldLifecycle(Twofold twofold, TwofoldProperties properties) {
    return new ProjectionsLifecycle(twofold, properties);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
  static final class HealthConfiguration {
    @Bean
    @ConditionalOnEnabledHealthIndicator("twofold")
    @ConditionalOnMissingBean(name = "twofoldHealthIndicator")
    ProjectionsHealth twofoldHealthIndicator(Twofold twofold, TwofoldProperties properties) {
      return new ProjectionsHealth(twofold, properties);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
  static final class MetricsConfiguration {
    @Bean
    @ConditionalOnMissingBean
    TwofoldMetrics twofoldMetrics(Twofold twofold) {
      return new TwofoldMetrics(twofold);
    }
  }
}
