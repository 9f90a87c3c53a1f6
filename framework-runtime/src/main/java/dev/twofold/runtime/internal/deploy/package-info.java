/** Plans changes to a server's scripts, and carries them out. */
@NullMarked
package dev.twofold.runtime.internal.deploy;

import org.jspecify.annotations.NullMarked;
