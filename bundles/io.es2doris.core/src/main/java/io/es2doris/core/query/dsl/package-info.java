/** Reads a search request into a typed tree. */
@NullMarked
package io.es2doris.core.query.dsl;

import org.jspecify.annotations.NullMarked;
