/** What every verb is given, and the shape of what it returns. */
@NullMarked
package io.es2doris.core.run;

import org.jspecify.annotations.NullMarked;
