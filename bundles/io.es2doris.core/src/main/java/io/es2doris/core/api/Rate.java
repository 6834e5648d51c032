package io.es2doris.core.api;

import io.es2doris.core.diagnostic.Event;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How fast a step goes, and the time that it has left. Its units are documents, or the bytes of a dump. */
final class Rate {
    private static final long EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    /** The weight of the newest interval in the rate shown. */
    private static final double SMOOTHING = 0.2;

    private long unitsLeft;
    private long since = System.nanoTime();
    private long newUnits;
    private long newDocuments;
    private double unitRate;
    private double documentRate;

    Rate(long units) {
        unitsLeft = units;
    }

    /** Returns whether there are new figures to show. */
    boolean add(Event.Worked work) {
        unitsLeft = Math.max(0, unitsLeft - work.units());
        newUnits += work.units();
        newDocuments += work.documents();
        long nanos = System.nanoTime() - since;
        if (nanos < EVERY_NANOS || newUnits == 0) {
            return false;
        }
        double weight = unitRate == 0 ? 1 : SMOOTHING;
        unitRate += weight * (newUnits * 1e9 / nanos - unitRate);
        documentRate += weight * (newDocuments * 1e9 / nanos - documentRate);
        since += nanos;
        newUnits = 0;
        newDocuments = 0;
        return true;
    }

    long unitsLeft() {
        return unitsLeft;
    }

    long documentsPerSecond() {
        return Math.round(documentRate);
    }

    Duration timeLeft() {
        return Duration.ofSeconds((long) Math.ceil(unitsLeft / unitRate));
    }
}
