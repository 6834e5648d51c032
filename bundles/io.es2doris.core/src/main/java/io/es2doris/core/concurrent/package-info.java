/** Threads and time: the clock, groups of tasks, the rate limit, and the one retry policy. */
@NullMarked
package io.es2doris.core.concurrent;

import org.jspecify.annotations.NullMarked;
