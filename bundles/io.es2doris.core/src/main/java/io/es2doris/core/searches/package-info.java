/** The verb that takes a file of searches to their tables: to translate, answer, compare, or shape the tables. */
@NullMarked
package io.es2doris.core.searches;

import org.jspecify.annotations.NullMarked;
