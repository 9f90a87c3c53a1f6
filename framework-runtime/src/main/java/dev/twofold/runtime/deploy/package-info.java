/** The values that {@link dev.twofold.runtime.Deployer} takes and reports. */
@NullMarked
package dev.twofold.runtime.deploy;

import org.jspecify.annotations.NullMarked;
