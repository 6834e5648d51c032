/** DataX's job files, which can stand in for a mapping. */
@NullMarked
package io.es2doris.core.mapping.datax;

import org.jspecify.annotations.NullMarked;
