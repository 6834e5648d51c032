/** The state behind the wizard's pages, which needs no display. */
@NullMarked
package io.es2doris.core.wizard;

import org.jspecify.annotations.NullMarked;
