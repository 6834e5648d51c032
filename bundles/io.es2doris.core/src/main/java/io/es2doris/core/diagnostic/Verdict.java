package io.es2doris.core.diagnostic;

import java.util.Locale;

/** What comparing a table with its source came to. */
public enum Verdict {
    /** Every document has its row, and every row its document. */
    EQUAL,
    /** They differ only by writes since the reading began. */
    BEHIND,
    DIFFERS,
    /** The counts agree, and so does a sample. */
    SAMPLED,
    NOT_CHECKED;

    /** For scripts and the log. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** For people. */
    public String label() {
        return Texts.beside(Verdict.class).get("verdict." + word());
    }

    /** Whether later statements and a swap may run. */
    public boolean isSound() {
        return this == EQUAL || this == BEHIND;
    }
}
