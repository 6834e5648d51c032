package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Texts;

/**
 * One run, as one of its tables saw it. Times are epoch milliseconds.
 *
 * @param state how it left the table; a running one if it is at work, or was killed
 * @param loaded rows, by this run
 * @param loadedAt when this run or an earlier one last loaded any
 * @param currentAt the table has all that its source showed then; 0 if no round was completed
 * @param problem why it failed
 */
public record RunNote(
        String id,
        String verb,
        Holder by,
        long began,
        long ended,
        boolean following,
        MigrationStatus.State state,
        long loaded,
        long loadedAt,
        long currentAt,
        String problem) {
    /** In the reader's time zone. */
    public String line() {
        Texts texts = Texts.beside(RunNote.class);
        return Texts.oneLine(
                        texts.get("run", Texts.moment(began), verb, by, state.label(), Texts.count(loaded), problem))
                .strip();
    }
}
