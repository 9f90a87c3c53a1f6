package dev.twofold.processor.internal.script;

import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.model.BodyFacts;
import java.util.List;

/**
 * The outcome of translating a projection.
 *
 * @param script the JavaScript, which is of no use if there are problems
 */
public record Translation(String script, BodyFacts facts, List<Problem> problems) {}
