/** What other tools' jobs have in common. */
@NullMarked
package io.es2doris.core.export.format;

import org.jspecify.annotations.NullMarked;
