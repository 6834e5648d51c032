/** Translates a search for a table, answers it from Doris, and compares that answer with the cluster's. */
@NullMarked
package io.es2doris.core.query;

import org.jspecify.annotations.NullMarked;
