/** The verb verify: holds a table against its source. */
@NullMarked
package io.es2doris.core.compare;

import org.jspecify.annotations.NullMarked;
