package io.es2doris.core.types;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The column types that we write. One that Doris would refuse cannot be built. */
public sealed interface DorisType {
    String sql();

    enum Plain implements DorisType {
        BOOLEAN,
        TINYINT,
        SMALLINT,
        INT,
        BIGINT,
        LARGEINT,
        FLOAT,
        DOUBLE,
        DATE,
        STRING,
        TEXT,
        IPV4,
        IPV6,
        JSON,
        VARIANT;

        @Override
        public String sql() {
            return name();
        }
    }

    /** Doris counts UTF-8 bytes, where Elasticsearch counts characters. */
    record Varchar(int bytes) implements DorisType {
        public static final int MAX_BYTES = 65_533;

        public Varchar {
            require(bytes >= 1 && bytes <= MAX_BYTES, "VARCHAR length");
        }

        @Override
        public String sql() {
            return "VARCHAR(" + bytes + ")";
        }
    }

    record Decimal(int precision, int scale) implements DorisType {
        public static final int MAX_PRECISION = 38;

        public Decimal {
            require(precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision, "DECIMAL size");
        }

        @Override
        public String sql() {
            return "DECIMAL(" + precision + ", " + scale + ")";
        }
    }

    record DateTime(int fractionDigits) implements DorisType {
        public static final int MAX_DIGITS = 6;

        public DateTime {
            require(fractionDigits >= 0 && fractionDigits <= MAX_DIGITS, "DATETIME precision");
        }

        @Override
        public String sql() {
            return "DATETIME(" + fractionDigits + ")";
        }
    }

    record Array(DorisType element) implements DorisType {
        public Array {
            require(!element.isDocument() && !(element instanceof Array), "ARRAY element");
        }

        @Override
        public String sql() {
            return "ARRAY<" + element.sql() + ">";
        }
    }

    /** A VARIANT that holds these paths as text, which lets each have an index of its own. */
    record Variant(List<String> textPaths) implements DorisType {
        /** Doris reads a path as a pattern, and does not print a quote in it faithfully. */
        public static final Pattern PATH = Pattern.compile("[\\p{L}\\d_@.-]+");

        public Variant {
            textPaths = textPaths.stream().sorted().toList();
            require(!textPaths.isEmpty() && textPaths.stream().allMatch(PATH.asMatchPredicate()), "VARIANT path");
        }

        @Override
        public String sql() {
            return "VARIANT<'" + String.join("':STRING, '", textPaths) + "':STRING>";
        }
    }

    /** Of a {@link Variant}; none for any other type. */
    default List<String> textPaths() {
        return List.of();
    }

    default boolean isVariant() {
        return this == Plain.VARIANT || this instanceof Variant;
    }

    /** The type itself, or an array's element. */
    default DorisType scalar() {
        return this instanceof Array array ? array.element() : this;
    }

    /** Holds any JSON, arrays included. */
    default boolean isDocument() {
        return this == Plain.JSON || isVariant();
    }

    default boolean isString() {
        return this == Plain.STRING || this == Plain.TEXT || this instanceof Varchar;
    }

    default boolean isInteger() {
        return this instanceof Plain plain
                && plain.compareTo(Plain.TINYINT) >= 0
                && plain.compareTo(Plain.LARGEINT) <= 0;
    }

    default boolean isFloating() {
        return this == Plain.FLOAT || this == Plain.DOUBLE;
    }

    default boolean isTime() {
        return this == Plain.DATE || this instanceof DateTime;
    }

    default boolean isAddress() {
        return this == Plain.IPV4 || this == Plain.IPV6;
    }

    /** Whether Doris takes it as a key or hash-bucket column. */
    default boolean canBeKey() {
        return !isDocument() && !isFloating() && this != Plain.STRING && this != Plain.TEXT && !(this instanceof Array);
    }

    /** Reads a type as a user writes it or as Doris prints it. */
    static Optional<DorisType> parse(String text) {
        return TypeSpelling.parse(text);
    }

    private static void require(boolean legal, String what) {
        if (!legal) {
            throw new IllegalArgumentException(what + " out of range");
        }
    }
}
