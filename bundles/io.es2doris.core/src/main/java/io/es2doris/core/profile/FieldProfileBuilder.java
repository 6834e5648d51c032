package io.es2doris.core.profile;

import io.es2doris.core.document.ScalarReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What one field has held in the documents seen so far. */
final class FieldProfileBuilder {
    private static final int EXAMPLES = 3;
    private static final int EXAMPLE_LENGTH = 60;
    private static final int NANO_DIGITS = 9;

    private final DocumentCount written = new DocumentCount();
    private final DocumentCount several = new DocumentCount();
    /** Also counts an object that a dotted key only passes through. */
    final DocumentCount readable = new DocumentCount();

    private final DocumentCount misfits = new DocumentCount();
    private final Days days = new Days();
    private final List<String> examples = new ArrayList<>();
    private int fractionDigits;
    private int integerDigits;
    private int longestBytes;
    private boolean casedBeyondAscii;
    int paths;

    /** @param holder the document, or the nested object in it that the value belongs to */
    void value(long document, long holder) {
        count(document, holder);
        readable.see(document);
    }

    void misfit(long document, long holder) {
        count(document, holder);
        misfits.see(document);
    }

    private void count(long document, long holder) {
        if (!written.see(holder)) {
            several.see(document);
        }
    }

    /** @param value as a {@link ScalarReader} gives it */
    void measure(Object value) {
        if (value instanceof BigDecimal number) {
            integerDigits = Math.max(integerDigits, number.precision() - number.scale());
            if (number.scale() > fractionDigits) {
                fractionDigits =
                        Math.max(fractionDigits, number.stripTrailingZeros().scale());
            }
        } else if (value instanceof Instant instant) {
            days.add(instant);
            int digits = NANO_DIGITS;
            for (int rest = instant.getNano(); digits > 0 && rest % 10 == 0; rest /= 10) {
                digits--;
            }
            fractionDigits = Math.max(fractionDigits, digits);
        }
    }

    void text(String text) {
        int bytes = text.getBytes(StandardCharsets.UTF_8).length;
        longestBytes = Math.max(longestBytes, bytes);
        for (int i = 0; bytes > text.length() && i < text.length() && !casedBeyondAscii; i++) {
            char letter = text.charAt(i);
            casedBeyondAscii = letter > 127 && Character.toLowerCase(letter) != Character.toUpperCase(letter);
        }
        example(text);
    }

    boolean wantsExample() {
        return examples.size() < EXAMPLES;
    }

    void example(String text) {
        if (wantsExample() && !examples.contains(text)) {
            String shown = text.codePoints().limit(EXAMPLE_LENGTH + 1L).count() > EXAMPLE_LENGTH
                    ? text.substring(0, text.offsetByCodePoints(0, EXAMPLE_LENGTH)) + "…"
                    : text;
            if (!examples.contains(shown)) {
                examples.add(shown);
            }
        }
    }

    /** The sample's figures, made exact wherever the statistics of all {@code total} documents allow. */
    FieldProfile profile(long documents, boolean exact, FieldStatistics all, long total) {
        boolean counted = exact || all.withArrays > 0 || (all.countedAll && several.documents == 0);
        Count arrays = new Count(Math.max(all.withArrays, several.documents), counted);
        // A mapping can keep a field out of _source that it indexes, so the sample has the last word on a lack.
        Count sampled = new Count(documents - readable.documents, exact);
        long lacking = all.missing + total - all.mapped;
        Count missing = all.foundAll && (lacking > 0 || !sampled.any()) ? new Count(lacking, true) : sampled;
        Optional<DateSpan> span = all.days
                .span(true)
                .filter(any -> all.datedAll)
                .or(() -> days.span(exact))
                .or(() -> all.days.span(false));
        Count unfit = new Count(misfits.documents, exact);
        return new FieldProfile(
                arrays,
                missing,
                unfit,
                span,
                fractionDigits,
                integerDigits,
                longestBytes,
                paths,
                casedBeyondAscii,
                examples);
    }
}
