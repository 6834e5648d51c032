/** A document as the row of a planned table. */
@NullMarked
package io.es2doris.core.row;

import org.jspecify.annotations.NullMarked;
