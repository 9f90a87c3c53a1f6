/** The store in SQLite and PostgreSQL. */
@NullMarked
package dev.twofold.runtime.internal.sql;

import org.jspecify.annotations.NullMarked;
