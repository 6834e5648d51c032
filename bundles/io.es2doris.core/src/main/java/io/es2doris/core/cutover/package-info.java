/** The verb cutover: rebuilds a table beside the live one, and swaps it in. */
@NullMarked
package io.es2doris.core.cutover;

import org.jspecify.annotations.NullMarked;
