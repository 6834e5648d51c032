/** Mapping files and dumps as a source. */
@NullMarked
package io.es2doris.core.source.files;

import org.jspecify.annotations.NullMarked;
