package dev.twofold.spring;

import dev.twofold.annotations.Target;
import dev.twofold.runtime.Twofold;
import dev.twofold.runtime.spi.ProjectionDefinition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;

/** Is down while a projection is waiting, stuck or faulted, and says why. */
final class ProjectionsHealth extends AbstractHealthIndicator {
  private final Twofold twofold;
  private final List<String> names;

  ProjectionsHealth(Twofold twofold, TwofoldProperties properties) {
    this.twofold = twofold;
    names =
        twofold.projections().stream()
            .filter(projection -> projection.targets().contains(Target.JVM))
            .map(ProjectionDefinition::name)
            .filter(name ->
                properties.projections().isEmpty() || properties.projections().contains(name))
            .toList();
  }

  @Override
  protected void doHealthCheck(Health.Builder overall) {
    overall.up();
    for (String name : names) {
      var health = twofold.operations(name).health();
      Map<String, String> details = new LinkedHashMap<>();
      details.put("condition", health.condition().name());
      health.problem().ifPresent(problem -> details.put("problem", problem));
      overall.withDetail(name, details);
      if (health.problem().isPresent()) {
        overall.down();
      }
    }
  }
}
