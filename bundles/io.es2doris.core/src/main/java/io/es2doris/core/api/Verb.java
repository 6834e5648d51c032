package io.es2doris.core.api;

import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;

/** What a job does when nobody names a verb: as a job file, a saved task, or the wizard's Finish. */
public enum Verb {
    CONVERT,
    COPY,
    CUTOVER;

    public static Verb of(Job job) {
        return job.isOn(CutoverKeys.ENABLED) ? CUTOVER : job.isOn(CopyKeys.ENABLED) ? COPY : CONVERT;
    }
}
