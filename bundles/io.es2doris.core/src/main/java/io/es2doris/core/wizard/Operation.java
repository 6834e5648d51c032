package io.es2doris.core.wizard;

import io.es2doris.core.api.Verb;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;

/** Work on some tables of a migration. */
enum Operation {
    CREATE,
    CATCH_UP,
    FOLLOW,
    VERIFY,
    REMOVE_DELETED,
    REBUILD,
    SWAP_BACK,
    HAND_OVER;

    /** What a job does when it is run as it stands. That is never a rebuild, which is asked for at the time. */
    static Operation of(Job job) {
        return Verb.of(job) == Verb.CONVERT ? CREATE : job.isOn(CopyKeys.FOLLOW) ? FOLLOW : CATCH_UP;
    }

    /** Whether it may be stopped and begun again for some of its tables, with nothing to ask. */
    boolean isRepeatable() {
        return this == CATCH_UP || this == FOLLOW || this == VERIFY;
    }

    boolean swapsTables() {
        return this == REBUILD || this == SWAP_BACK || this == HAND_OVER;
    }

    /** The job for it. A rebuild keeps the job's own say on following. */
    Job applyTo(Job job) {
        Job plain = job.without(CutoverKeys.ENABLED, CopyKeys.FOLLOW);
        return switch (this) {
            case CREATE -> job;
            case REBUILD -> job.with(CutoverKeys.ENABLED, true);
            case FOLLOW -> plain.with(CopyKeys.FOLLOW, true);
            case CATCH_UP, VERIFY, REMOVE_DELETED, SWAP_BACK, HAND_OVER -> plain;
        };
    }
}
