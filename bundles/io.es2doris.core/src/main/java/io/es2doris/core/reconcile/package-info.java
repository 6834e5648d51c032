/** The verb reconcile: finds and removes the rows whose documents have left the source. */
@NullMarked
package io.es2doris.core.reconcile;

import org.jspecify.annotations.NullMarked;
