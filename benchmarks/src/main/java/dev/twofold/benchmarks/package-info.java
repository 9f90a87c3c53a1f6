/** Speed measurements, each beside a baseline that must give the same states. */
@NullMarked
package dev.twofold.benchmarks;

import org.jspecify.annotations.NullMarked;
