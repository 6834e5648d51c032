package io.es2doris.core.types;

import io.es2doris.core.types.DorisType.Plain;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The spellings of Doris types, including the internal ones that DESC prints. */
final class TypeSpelling {
    private static final Pattern SCALAR = Pattern.compile("([A-Z0-9]+)(?:\\((\\d{1,6})(?:,(\\d{1,6}))?\\))?");
    private static final Pattern TEXT_PATH = Pattern.compile("(?i)'([^']+)':(?:text|string),?");
    private static final Pattern VARIANT = Pattern.compile("(?i)variant<((?:" + TEXT_PATH + ")++)(?:PROPERTIES.*)?>");
    private static final Map<String, String> SYNONYMS = Map.of(
            "INTEGER", "INT", "DATEV2", "DATE", "DATETIMEV2", "DATETIME", "DECIMALV3", "DECIMAL", "JSONB", "JSON");

    private TypeSpelling() {}

    static Optional<DorisType> parse(String text) {
        String type = text.replace(" ", "").toUpperCase(Locale.ROOT);
        Matcher variant = VARIANT.matcher(text.replaceAll("([<:,]) +", "$1").strip());
        try {
            if (variant.matches()) {
                Stream<MatchResult> paths = TEXT_PATH.matcher(variant.group(1)).results();
                return Optional.of(
                        new DorisType.Variant(paths.map(path -> path.group(1)).toList()));
            }
            return type.startsWith("ARRAY<") && type.endsWith(">")
                    ? scalar(type.substring("ARRAY<".length(), type.length() - 1))
                            .map(DorisType.Array::new)
                    : scalar(type);
        } catch (IllegalArgumentException unknownOrOutOfRange) {
            return Optional.empty();
        }
    }

    private static Optional<DorisType> scalar(String type) {
        Matcher parts = SCALAR.matcher(type);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String name = SYNONYMS.getOrDefault(parts.group(1), parts.group(1));
        String size = parts.group(2);
        return Optional.of(
                switch (name) {
                    case "VARCHAR" -> new DorisType.Varchar(number(size, DorisType.Varchar.MAX_BYTES));
                    case "DATETIME" -> new DorisType.DateTime(number(size, 0));
                    case "DECIMAL" ->
                        new DorisType.Decimal(
                                number(size, DorisType.Decimal.MAX_PRECISION),
                                number(parts.group(3), size == null ? 9 : 0));
                    default -> Plain.valueOf(name);
                });
    }

    private static int number(@Nullable String digits, int otherwise) {
        return digits == null ? otherwise : Integer.parseInt(digits);
    }
}
