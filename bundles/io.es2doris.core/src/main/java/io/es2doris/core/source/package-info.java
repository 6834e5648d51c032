/** The one interface to mappings and documents, and positions in them. Nothing outside asks which kind it has. */
@NullMarked
package io.es2doris.core.source;

import org.jspecify.annotations.NullMarked;
