/** Steps of the build that finish the command's jar. */
@NullMarked
package dev.twofold.cli.packaging;

import org.jspecify.annotations.NullMarked;
