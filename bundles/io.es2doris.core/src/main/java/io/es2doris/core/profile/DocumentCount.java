package io.es2doris.core.profile;

/** Counts the documents in which something is seen, however often it is seen in each. */
final class DocumentCount {
    private long last = -1;
    long documents;

    /** @return whether this is the first time in that document */
    boolean see(long document) {
        boolean first = document != last;
        last = document;
        documents += first ? 1 : 0;
        return first;
    }
}
