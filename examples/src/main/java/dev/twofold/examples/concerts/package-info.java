/** Two tables that are kept from events, and a query that joins them. */
@NullMarked
package dev.twofold.examples.concerts;

import org.jspecify.annotations.NullMarked;
