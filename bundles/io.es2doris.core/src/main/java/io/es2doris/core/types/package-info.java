/** Doris's types, versions and table models, which settings and plans both name. */
@NullMarked
package io.es2doris.core.types;

import org.jspecify.annotations.NullMarked;
