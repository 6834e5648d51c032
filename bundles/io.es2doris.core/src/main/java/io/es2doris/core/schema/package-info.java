/** A job's tables as a whole: their plan, and their creation in Doris. */
@NullMarked
package io.es2doris.core.schema;

import org.jspecify.annotations.NullMarked;
