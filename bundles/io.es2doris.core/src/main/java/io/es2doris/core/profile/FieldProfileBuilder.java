package io.es2doris.core.profile;

import io.es2doris.core.document.ScalarReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What one field has held in the documents seen so far. */
final class FieldProfileBuilder {
    private static final int EXAMPLES = 3;
    private static final int EXAMPLE_LENGTH = 60;

    private final DocumentCount written = new DocumentCount();
    private final DocumentCount several = new DocumentCount();
    private final DocumentCount readable = new DocumentCount();
    private final DocumentCount misfits = new DocumentCount();
    private final Days days = new Days();
    private final List<String> examples = new ArrayList<>();
    private int fractionDigits;
    private int integerDigits;
    private int longestBytes;
    private int paths;

    void value(long document) {
        count(document);
        readable.see(document);
    }

    void misfit(long document) {
        count(document);
        misfits.see(document);
    }

    /** An object that a dotted key only passes through. */
    void implied(long document) {
        readable.see(document);
    }

    private void count(long document) {
        if (!written.see(document)) {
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
            fractionDigits = Math.max(
                    fractionDigits,
                    BigDecimal.valueOf(instant.getNano(), 9)
                            .stripTrailingZeros()
                            .scale());
        }
    }

    void text(String text) {
        // No character takes more than three bytes for each of its UTF-16 units.
        if (3L * text.length() > longestBytes) {
            longestBytes = Math.max(longestBytes, text.getBytes(StandardCharsets.UTF_8).length);
        }
        example(text);
    }

    boolean wantsExample() {
        return examples.size() < EXAMPLES;
    }

    void example(String text) {
        if (wantsExample()) {
            String shown = text.codePoints().limit(EXAMPLE_LENGTH + 1L).count() > EXAMPLE_LENGTH
                    ? text.substring(0, text.offsetByCodePoints(0, EXAMPLE_LENGTH)) + "…"
                    : text;
            if (!examples.contains(shown)) {
                examples.add(shown);
            }
        }
    }

    void newPathBelow() {
        paths++;
    }

    int paths() {
        return paths;
    }

    boolean wasSeen() {
        return readable.documents() > 0;
    }

    FieldProfile profile(long documents, boolean exact) {
        return new FieldProfile(
                new Count(several.documents(), exact),
                new Count(documents - readable.documents(), exact),
                new Count(misfits.documents(), exact),
                days.span(exact),
                fractionDigits,
                integerDigits,
                longestBytes,
                paths,
                examples);
    }
}
