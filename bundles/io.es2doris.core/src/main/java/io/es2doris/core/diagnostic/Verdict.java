package io.es2doris.core.diagnostic;

import java.util.List;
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

    /** That of a whole, which is no better than either of its parts. */
    public Verdict worse(Verdict other) {
        List<Verdict> worstLast = List.of(EQUAL, SAMPLED, BEHIND, NOT_CHECKED, DIFFERS);
        return worstLast.indexOf(this) < worstLast.indexOf(other) ? other : this;
    }

    /** Whether later statements and a swap may run. */
    public boolean isSound() {
        return this == EQUAL || this == BEHIND;
    }
}
