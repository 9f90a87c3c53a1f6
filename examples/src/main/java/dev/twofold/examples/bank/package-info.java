/** Three views of the same accounts: a table, an audit trail written in SQL, and one total. */
@NullMarked
package dev.twofold.examples.bank;

import org.jspecify.annotations.NullMarked;
