/** Reads Excel data dictionaries. */
@NullMarked
package io.es2doris.core.imports.dictionary;

import org.jspecify.annotations.NullMarked;
