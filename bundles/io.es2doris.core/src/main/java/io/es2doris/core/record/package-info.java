/**
 * The record of a database's migrations, in a table beside the data. Others can write that table, so nothing read from
 * it names a file, a statement or an address without the user's consent.
 */
@NullMarked
package io.es2doris.core.record;

import org.jspecify.annotations.NullMarked;
