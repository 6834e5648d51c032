/** What a DataX job says of its columns and its loads. */
@NullMarked
package io.es2doris.core.imports.datax;

import org.jspecify.annotations.NullMarked;
