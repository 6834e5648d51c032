package io.es2doris.core.record;

import java.util.Locale;

/** The verbs that load, and so need their tables to themselves. */
public enum LoadingVerb {
    COPY,
    CUTOVER,
    FINISH;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
