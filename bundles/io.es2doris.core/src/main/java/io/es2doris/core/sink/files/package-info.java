/** A folder as a sink. */
@NullMarked
package io.es2doris.core.sink.files;

import org.jspecify.annotations.NullMarked;
