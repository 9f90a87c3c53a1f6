package dev.twofold.processor.internal.script;

import com.sun.source.util.Trees;
import dev.twofold.processor.internal.model.BodyFacts;
import dev.twofold.processor.internal.model.ProjectionModel;
import dev.twofold.processor.internal.shape.Shapes;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;

/** Translates a projection's Java bodies to JavaScript. */
public final class Translator {
  private Translator() {}

  /**
   * Translates a projection that targets JS. Call it in the last round, when bodies can be typed.
   * Methods with faulty signatures are missing from the model.
   */
  public static Translation translate(
      ProjectionModel model, Trees trees, ProcessingEnvironment environment, Shapes shapes) {
    return new Translation("", BodyFacts.UNKNOWN, List.of());
  }
}
