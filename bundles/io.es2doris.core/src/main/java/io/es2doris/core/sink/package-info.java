/** The one interface that takes batches of rows. Nothing outside asks which kind it has. */
@NullMarked
package io.es2doris.core.sink;

import org.jspecify.annotations.NullMarked;
