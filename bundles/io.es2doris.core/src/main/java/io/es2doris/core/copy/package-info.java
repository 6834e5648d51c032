/** The verb copy: documents into batches, batches into the sink, round after round. */
@NullMarked
package io.es2doris.core.copy;

import org.jspecify.annotations.NullMarked;
