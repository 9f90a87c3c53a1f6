/** The values that the runtime takes and reports. */
@NullMarked
package dev.twofold.runtime.model;

import org.jspecify.annotations.NullMarked;
