/** The report with which a migration is signed off. */
@NullMarked
package io.es2doris.core.signoff;

import org.jspecify.annotations.NullMarked;
