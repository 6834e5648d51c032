package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Lists;
import java.util.List;

/**
 * What one comparison found.
 *
 * @param verdict its word, as in the JSON
 * @param at in epoch milliseconds
 * @param examples a line for each of the first few differences
 */
public record Check(String verdict, long at, long documents, long rows, long missing, long extra, long differing, long rejected, List<String> examples) {
    /** The worst last. */
    private static final List<String> VERDICTS = List.of("equal", "sampled", "behind", "not_checked", "differs");

    public static final Check NONE = new Check("not_checked", 0, 0, 0, 0, 0, 0, 0, List.of());

    public Check {
        if (!VERDICTS.contains(verdict)) {
            throw new IllegalArgumentException("No such verdict");
        }
        examples = List.copyOf(examples);
    }

    static Check of(Event.Compared found, long at) {
        return new Check(found.passed() ? "equal" : "differs", at, found.documents(), found.rows(), 0, 0, 0, 0, List.of());
    }

    /** Of two parts of one table, which is no better and no more recent than either. */
    Check plus(Check other) {
        return new Check(
                VERDICTS.get(Math.max(VERDICTS.indexOf(verdict), VERDICTS.indexOf(other.verdict))),
                Math.min(at, other.at), documents + other.documents, rows + other.rows, missing + other.missing,
                extra + other.extra, differing + other.differing, rejected + other.rejected, Lists.concat(examples, other.examples));
    }

    public String label() {
        return Texts.beside(Check.class).get("verdict." + verdict);
    }
}
