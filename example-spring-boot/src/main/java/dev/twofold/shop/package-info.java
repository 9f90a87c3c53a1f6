/** A web application that serves shopping carts from a projection. */
@NullMarked
package dev.twofold.shop;

import org.jspecify.annotations.NullMarked;
