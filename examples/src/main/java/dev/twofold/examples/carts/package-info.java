/** Two views of the same shopping carts: one total, and one count for each cart. */
@NullMarked
package dev.twofold.examples.carts;

import org.jspecify.annotations.NullMarked;
