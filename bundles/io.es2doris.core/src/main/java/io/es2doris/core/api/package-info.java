/** The only entry for the wizard, the DBeaver bridge and the command line. */
@NullMarked
package io.es2doris.core.api;

import org.jspecify.annotations.NullMarked;
