/** Search requests, out of the files and texts in which people have them. */
@NullMarked
package io.es2doris.core.query.input;

import org.jspecify.annotations.NullMarked;
