/** A cluster as a source: windows of sequence numbers, scrolls, and lookups by id. */
@NullMarked
package io.es2doris.core.source.cluster;

import org.jspecify.annotations.NullMarked;
