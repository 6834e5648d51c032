package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.text.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/**
 * What one comparison found.
 *
 * @param at in epoch milliseconds
 * @param examples a line for each of the first few differences
 */
public record Check(
        Verdict verdict,
        long at,
        long documents,
        long rows,
        long missing,
        long extra,
        long differing,
        long rejected,
        List<String> examples) {
    public static final Check NONE = new Check(Verdict.NOT_CHECKED, 0, 0, 0, 0, 0, 0, 0, List.of());

    public Check {
        examples = List.copyOf(examples);
    }

    static Check of(Event.Compared found, long at) {
        return new Check(
                found.verdict(),
                at,
                found.documents(),
                found.rows(),
                found.missing(),
                found.extra(),
                found.differing(),
                found.rejected(),
                found.examples());
    }

    /** Of two parts of one table, which is no better and no more recent than either. */
    Check plus(Check other) {
        return new Check(
                verdict.worse(other.verdict),
                Math.min(at, other.at),
                documents + other.documents,
                rows + other.rows,
                missing + other.missing,
                extra + other.extra,
                differing + other.differing,
                rejected + other.rejected,
                Lists.concat(examples, other.examples));
    }

    LocalDate day() {
        return LocalDate.ofInstant(Instant.ofEpochMilli(at), ZoneOffset.UTC);
    }

    public String label() {
        return verdict.label();
    }
}
