/** Other tools' files as sources and as settings. */
@NullMarked
package io.es2doris.core.imports;

import org.jspecify.annotations.NullMarked;
