/** What the project's own tests and benchmarks share: the acceptance cases and the engine. */
@NullMarked
package dev.twofold.conformance;

import org.jspecify.annotations.NullMarked;
