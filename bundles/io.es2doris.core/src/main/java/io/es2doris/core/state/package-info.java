/** What the state directory keeps: journals, spooled batches, saved jobs and the log. */
@NullMarked
package io.es2doris.core.state;

import org.jspecify.annotations.NullMarked;
