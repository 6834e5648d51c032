package io.es2doris.core.plan;

import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Locale;

/** A custom analyzer. Doris keeps them for the whole cluster, so its name says all that it does. */
public record Analyzer(Tokenizer tokenizer, List<String> filters) {
    private static final String PREFIX = "es2doris_";

    public enum Tokenizer {
        STANDARD(""),
        WHITESPACE("[whitespace]"),
        LETTER("[whitespace], [digit], [punctuation], [symbol]");

        private final String separators;

        Tokenizer(String separators) {
            this.separators = separators;
        }

        /** Empty for the one that Doris has built in. */
        public String separators() {
            return separators;
        }

        public String dorisName() {
            return this == STANDARD ? "standard" : PREFIX + name().toLowerCase(Locale.ROOT) + "_tokenizer";
        }
    }

    public Analyzer {
        filters = List.copyOf(filters);
    }

    public String name() {
        return PREFIX + String.join("_", Lists.concat(List.of(tokenizer.name().toLowerCase(Locale.ROOT)), filters));
    }
}
