package dev.twofold.processor.internal.output;

import dev.twofold.processor.internal.diagnostic.Problem;
import dev.twofold.processor.internal.model.BodyFacts;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the last round learns about a projection.
 *
 * @param script null unless the projection targets JS and the compiler gives trees
 * @param fingerprint null if the compiler gives no trees
 * @param checksOrder whether the runtime must check that sorted collections reload sorted
 * @param links whether a handler calls {@code linkTo}
 * @param literals the strings in the projection's code
 * @param compiledClasses the digests of the class files that the script was made from
 */
public record Findings(
    @Nullable String script,
    BodyFacts facts,
    @Nullable String fingerprint,
    boolean checksOrder,
    boolean links,
    Set<String> literals,
    Map<String, String> compiledClasses,
    List<Problem> problems) {}
