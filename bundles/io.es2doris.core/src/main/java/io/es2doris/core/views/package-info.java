/** The verb views: a view for each alias. */
@NullMarked
package io.es2doris.core.views;

import org.jspecify.annotations.NullMarked;
