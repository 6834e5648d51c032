package io.es2doris.core.copy.load;

import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import java.time.Duration;

/** Tries work that may run twice again while Doris cannot be reached, and for much longer while it lacks a node. */
public final class Retries {
    @FunctionalInterface
    public interface Attempt<T> {
        T run() throws MigrationException;
    }

    private Retries() {}

    public static <T> T of(Attempt<T> attempt, Duration patience, Progress progress) throws MigrationException {
        Backoff faults = new Backoff(patience);
        Backoff absence = new Backoff(patience);
        while (true) {
            long start = System.nanoTime();
            try {
                return attempt.run();
            } catch (MigrationException e) {
                boolean again;
                if (e.is(DorisCode.DORIS_NODE_ABSENT) || e.is(DorisCode.NO_LIVE_BACKEND)) {
                    again = awaitNode(absence, e.diagnostic().cause(), progress);
                } else {
                    faults.spent(Duration.ofNanos(System.nanoTime() - start));
                    again = isConnectionFault(e) && faults.afterFault(progress);
                }
                if (!again) {
                    throw e;
                }
            }
        }
    }

    /** A front end shuns a back end for 120 s after it is back, which the wait for a busy server outlasts. */
    static boolean awaitNode(Backoff backoff, String reason, Progress progress) throws MigrationException {
        progress.detail(Texts.beside(Retries.class).get("waitingForNode", reason));
        return backoff.afterBusy(progress);
    }

    static boolean isConnectionFault(MigrationException e) {
        return e.is(DorisCode.DORIS_CONNECTION_LOST)
                || e.is(DorisCode.DORIS_UNREACHABLE)
                || e.is(DorisCode.DORIS_NO_ANSWER);
    }
}
