/** The tables that a job's sources have already, in the journals or in Doris. */
@NullMarked
package io.es2doris.core.precedent;

import org.jspecify.annotations.NullMarked;
