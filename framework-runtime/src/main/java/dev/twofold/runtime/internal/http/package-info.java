/** The status page, and reads over HTTP. */
@NullMarked
package dev.twofold.runtime.internal.http;

import org.jspecify.annotations.NullMarked;
