/** Writes that tree as Doris SQL, and says how its rows become the reply. */
@NullMarked
package io.es2doris.core.query.sql;

import org.jspecify.annotations.NullMarked;
