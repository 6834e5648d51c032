/** Mends what a comparison has found. */
@NullMarked
package io.es2doris.core.repair;

import org.jspecify.annotations.NullMarked;
