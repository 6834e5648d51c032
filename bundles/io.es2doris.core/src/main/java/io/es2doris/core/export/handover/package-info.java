/** What lets a table take over from its index: feeds for new events, and retention. */
@NullMarked
package io.es2doris.core.export.handover;

import org.jspecify.annotations.NullMarked;
