/** Runs a Spring Boot application's projections, and offers their read models as beans. */
@NullMarked
package dev.twofold.spring;

import org.jspecify.annotations.NullMarked;
