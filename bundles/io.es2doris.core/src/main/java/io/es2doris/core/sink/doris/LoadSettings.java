package io.es2doris.core.sink.doris;

import io.es2doris.core.concurrent.RetryPolicy;
import java.time.Duration;

/**
 * What the loads of one run share.
 *
 * @param timeout of one load
 */
record LoadSettings(String labelPrefix, Duration timeout, RetryPolicy retries, Backpressure backpressure) {}
