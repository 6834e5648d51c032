package io.es2doris.core.plan;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** @param analyzer takes the place of the built-in parser that the properties name */
public record TableIndex(
        String name, String column, Kind kind, Map<String, String> properties, Optional<Analyzer> analyzer) {
    public enum Kind {
        INVERTED,
        NGRAM_BF,
        ANN
    }

    public TableIndex {
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    }

    public TableIndex withBuiltInParser() {
        return new TableIndex(name, column, kind, properties, Optional.empty());
    }

    /** The properties as Doris is given them. */
    public Map<String, String> written() {
        Map<String, String> written = new TreeMap<>(properties);
        analyzer.ifPresent(custom -> {
            written.keySet().removeAll(Set.of("parser", "lower_case", "stopwords"));
            written.put("analyzer", custom.name());
        });
        return written;
    }
}
