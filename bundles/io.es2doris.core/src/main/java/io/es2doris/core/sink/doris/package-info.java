/** Doris as a sink: each batch is committed exactly once, by Stream Load or INSERT. */
@NullMarked
package io.es2doris.core.sink.doris;

import org.jspecify.annotations.NullMarked;
