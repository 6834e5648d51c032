/** The verbs convert and batch: DDL, as text or run on Doris. */
@NullMarked
package io.es2doris.core.convert;

import org.jspecify.annotations.NullMarked;
