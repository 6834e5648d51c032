package io.es2doris.core.imports.dictionary;

import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** MySQL, Oracle and SQL Server types as Doris and Hive types. Where the three disagree, the widest meaning holds. */
final class SourceTypes {
    /** The Hive type is empty where it follows from the Doris type. */
    record Translation(DorisType doris, String hive, Optional<DictionaryCode> remark) {
        Translation(DorisType doris, String hive) {
            this(doris, hive, Optional.empty());
        }

        Translation noting(DictionaryCode code) {
            return new Translation(doris, hive, Optional.of(code));
        }
    }

    /** A type taken apart: {@code decimal(10,2) unsigned} is decimal, [10, 2] and unsigned. */
    private record Spelling(String name, List<String> sizes, boolean unsigned) {
        int size(int index, int otherwise) {
            return index < sizes.size() && sizes.get(index).matches("-?\\d{1,9}")
                    ? Integer.parseInt(sizes.get(index))
                    : otherwise;
        }
    }

    private static final int LONGEST_SPELLING = 20_000;
    private static final int UTF8_BYTES = 4;
    private static final Pattern BRACKETS = Pattern.compile("\\(([^()]*)\\)");
    private static final Pattern SIZES = Pattern.compile("(\\d{1,10}|\\*|max|-1)(char|byte)?(,-?\\d{1,9})?");
    private static final Pattern UNSIGNED = Pattern.compile(" (unsigned|zerofill)\\b");
    private static final Pattern ATTRIBUTES = Pattern.compile(
            " (signed|unsigned|zerofill|binary|identity|auto_increment|character set|charset|collate|not null|null|default|primary key)\\b.*");
    private static final Pattern ORACLE = Pattern.compile("number|n?varchar2|n?clob|raw|binary_(float|double)");
    private static final Pattern SQL_SERVER =
            Pattern.compile("nvarchar|ntext|datetime2|smalldatetime|datetimeoffset|uniqueidentifier|(small)?money");
    private static final Pattern DIGITS = Pattern.compile("number|numeric|decimal|dec|fixed");
    private static final Pattern CHARACTERS =
            Pattern.compile("n?(var)?char2?|(national )?(char|character|varchar)( varying)?|nchar varying");
    private static final Pattern LONG_TEXT =
            Pattern.compile("(tiny|medium|long|n)?text|n?clob|enum|set|xml(type)?|sysname|u?rowid|long varchar");
    private static final Pattern OPAQUE =
            Pattern.compile("(tiny|medium|long)?blob|(var)?binary|image|(long )?raw|bfile|long"
                    + "|rowversion|sql_variant|hierarchyid|(sdo_)?geometry|geography|geometrycollection|(multi)?(point|linestring|polygon)"
                    + "|time|interval( year to month| day to second)?");
    private static final Translation TEXT = new Translation(Plain.STRING, "STRING");

    private final boolean oracle;
    private final boolean sqlServer;

    /** DATE and TINYINT mean more in one database than in the others; the workbook's other types tell which it is. */
    SourceTypes(Collection<String> allTypes) {
        Set<String> names = allTypes.stream().map(type -> spelling(type).name).collect(Collectors.toSet());
        oracle = names.stream().anyMatch(ORACLE.asMatchPredicate());
        sqlServer = names.stream().anyMatch(SQL_SERVER.asMatchPredicate());
    }

    static boolean isKnown(String type) {
        return new SourceTypes(List.of()).translate(type).isPresent();
    }

    static boolean takesDigits(String type) {
        return DIGITS.matcher(type.toLowerCase(Locale.ROOT)).matches();
    }

    static boolean takesLength(String type) {
        return CHARACTERS.matcher(type.toLowerCase(Locale.ROOT)).matches();
    }

    /** As Doris reads it, typed with full-width brackets or not. */
    static Optional<DorisType> doris(String type) {
        return DorisType.parse(Normalizer.normalize(type, Normalizer.Form.NFKC));
    }

    private static Spelling spelling(String written) {
        String type = Normalizer.normalize(written.length() > LONGEST_SPELLING ? "" : written, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\s\\[\\]]+", " ")
                .strip()
                .replaceFirst("^(enum|set) ?\\(.*", "$1");
        Matcher brackets = BRACKETS.matcher(type);
        String sizes = brackets.find() ? brackets.group(1).replace(" ", "") : "";
        if (!sizes.isEmpty() && !SIZES.matcher(sizes).matches()) {
            return new Spelling("", List.of(), false);
        }
        String words = brackets.replaceAll(" ").replaceAll(" +", " ");
        return new Spelling(
                ATTRIBUTES.matcher(words).replaceFirst("").strip(),
                sizes.isEmpty()
                        ? List.of()
                        : List.of(sizes.replaceAll("char|byte", "").split(",", -1)),
                UNSIGNED.matcher(words).find());
    }

    Optional<Translation> translate(String written) {
        Spelling type = spelling(written);
        return Optional.ofNullable(number(type))
                .or(() -> Optional.ofNullable(time(type)))
                .or(() -> text(type))
                .or(() -> doris(written).map(doris -> new Translation(doris, "")));
    }

    private @Nullable Translation number(Spelling type) {
        boolean unsigned = type.unsigned;
        Translation sized = decimal(type.size(0, DorisType.Decimal.MAX_PRECISION), type.size(1, 0));
        return switch (type.name) {
            case "tinyint" -> new Translation(unsigned || sqlServer ? Plain.SMALLINT : Plain.TINYINT, "INT");
            case "smallint" -> new Translation(unsigned ? Plain.INT : Plain.SMALLINT, "INT");
            case "year" -> new Translation(Plain.SMALLINT, "INT");
            case "mediumint" -> new Translation(Plain.INT, "INT");
            case "int", "integer" -> new Translation(unsigned ? Plain.BIGINT : Plain.INT, "");
            case "bigint" -> bigint(unsigned);
            case "serial" -> bigint(true);
            case "bit" ->
                type.size(0, 1) == 1 ? new Translation(Plain.BOOLEAN, "") : bigint(type.size(0, 1) >= Long.SIZE);
            case "bool", "boolean" -> new Translation(Plain.BOOLEAN, "");
            case "float", "real", "double", "double precision", "binary_float", "binary_double" ->
                new Translation(Plain.DOUBLE, "");
            case "money" -> decimal(19, 4);
            case "smallmoney" -> decimal(10, 4);
            case "number", "numeric" ->
                type.sizes.isEmpty() || type.sizes.equals(List.of("*"))
                        ? decimal(32, 16).noting(DictionaryCode.DIGITS_ASSUMED)
                        : sized;
            case "decimal", "dec", "fixed" ->
                type.sizes.isEmpty() ? decimal(18, 0).noting(DictionaryCode.DIGITS_ASSUMED) : sized;
            default -> null;
        };
    }

    private static Translation bigint(boolean unsigned) {
        return unsigned ? new Translation(Plain.LARGEINT, "DECIMAL(20,0)") : new Translation(Plain.BIGINT, "");
    }

    /** Oracle's scale may be negative, or larger than the precision. */
    private static Translation decimal(int precision, int scale) {
        int digits = Math.max(1, scale < 0 ? precision - scale : Math.max(precision, scale));
        return digits > DorisType.Decimal.MAX_PRECISION
                ? TEXT.noting(DictionaryCode.TOO_MANY_DIGITS)
                : new Translation(new DorisType.Decimal(digits, Math.max(0, scale)), "");
    }

    private @Nullable Translation time(Spelling type) {
        return switch (type.name) {
            case "date" -> new Translation(oracle ? new DorisType.DateTime(0) : Plain.DATE, "TIMESTAMP");
            case "smalldatetime" -> timestamp(0);
            case "datetime" -> timestamp(type.size(0, 3));
            case "datetime2" -> timestamp(type.size(0, 7));
            case "timestamp" ->
                sqlServer && type.sizes.isEmpty() && !oracle
                        ? timestamp(6).noting(DictionaryCode.MAYBE_ROW_VERSION)
                        : timestamp(type.size(0, 6));
            case "timestamp without time zone", "timestamp with local time zone" -> timestamp(type.size(0, 6));
            case "timestamp with time zone", "datetimeoffset" ->
                timestamp(type.size(0, 6)).noting(DictionaryCode.OFFSET_NOT_KEPT);

            default -> null;
        };
    }

    private static Translation timestamp(int digits) {
        int kept = Math.max(0, Math.min(digits, DorisType.DateTime.MAX_DIGITS));
        Translation translation = new Translation(new DorisType.DateTime(kept), "");
        return kept < digits ? translation.noting(DictionaryCode.FRACTION_SHORTENED) : translation;
    }

    private static Optional<Translation> text(Spelling type) {
        if (CHARACTERS.matcher(type.name).matches()) {
            // These count characters, where Doris counts UTF-8 bytes.
            long bytes = (long) type.size(0, 0) * UTF8_BYTES;
            return Optional.of(
                    bytes < 1 || bytes > DorisType.Varchar.MAX_BYTES
                            ? TEXT
                            : new Translation(new DorisType.Varchar((int) bytes), ""));
        }
        if (type.name.matches("uniqueidentifier|uuid")) {
            return Optional.of(new Translation(new DorisType.Varchar(36), ""));
        } else if (OPAQUE.matcher(type.name).matches()) {
            return Optional.of(TEXT.noting(DictionaryCode.TYPE_KEPT_AS_TEXT));
        }
        return Optional.of(TEXT).filter(text -> LONG_TEXT.matcher(type.name).matches());
    }
}
