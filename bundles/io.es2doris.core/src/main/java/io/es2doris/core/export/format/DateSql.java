package io.es2doris.core.export.format;

import static io.es2doris.core.export.format.Expressions.cast;
import static io.es2doris.core.export.format.Expressions.replaced;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Doris expressions that read dates as Elasticsearch does. They need a session or load in UTC, since Doris before 4
 * shifts an offset into a named zone by the rules of 1970.
 *
 * @param formats as {@link DateFormats#of} gives them
 * @param zone of text that has none
 */
public record DateSql(List<String> formats, ZoneId zone) {
    public static final String UTC = "+00:00";

    private static final DorisType TIME = new DorisType.DateTime(DorisType.DateTime.MAX_DIGITS);
    private static final String OFFSET = "(Z|[+-][0-9]{2}:?[0-9]{2})$";
    private static final Pattern ENDS_IN_OFFSET = Pattern.compile("(.*?[^ZXx])(Z{1,3}|XXX?|xxx?)");
    private static final Pattern PIECE = Pattern.compile("([A-Za-z])\\1*|'[^']*'|.", Pattern.DOTALL);

    /** A piece of a pattern for {@code str_to_date}, and what its text looks like. */
    private record Piece(String specifier, String shape) {}

    /** Of the formats, those that Doris cannot be told to read. */
    public List<String> unreadable() {
        return Lists.filter(formats, format -> reading("", format, 0).isEmpty());
    }

    /** NULL for text that fits no format. */
    public String read(String text, DorisType type, ZoneId tableZone) {
        int digits = type instanceof DorisType.DateTime time ? time.fractionDigits() : DorisType.DateTime.MAX_DIGITS;
        // A date without a time is the day that was written.
        DateSql dates = type instanceof DorisType.DateTime ? this : new DateSql(formats, ZoneOffset.UTC);
        List<String> readings = formats.stream()
                .flatMap(format -> dates.reading(text, format, digits).stream())
                .toList();
        String utc = readings.isEmpty() ? "NULL" : Expressions.firstOf(readings);
        return inZone(utc, type, tableZone);
    }

    /** A time in UTC as a column holds it. */
    public static String inZone(String utc, DorisType type, ZoneId tableZone) {
        return cast(type instanceof DorisType.DateTime ? moved(utc, UTC, ExportTarget.zoneName(tableZone)) : utc, type);
    }

    /** Each reading is NULL for text of another shape: Doris would take the digits of an epoch for a compact date. */
    private Optional<String> reading(String text, String format, int digits) {
        if (format.equals(DateFormats.ISO)) {
            // Doris would round the digits that the column lacks, where Elasticsearch cuts them.
            String cut = replaced(
                    matching(text, "^[0-9]{4}-"),
                    digits == 0 ? "()[.,][0-9]+" : "([.][0-9]{" + digits + "})[0-9]+",
                    "\\1");
            String time = cast(cut, TIME);
            return Optional.of(
                    fromLocal(time).equals(time)
                            ? time
                            : "IF(" + Expressions.matches(text, OFFSET) + ", " + time + ", " + fromLocal(time) + ")");
        } else if (DateFormats.isNamed(format)) {
            String number = cast(matching(text, "^[0-9]+([.][0-9]+)?$"), new DorisType.Decimal(24, 6));
            String factor = format.equals(DateFormats.EPOCH_SECOND) ? "1000000" : "1000";
            return Optional.of("from_microsecond(" + cast(number + " * " + factor, DorisType.Plain.BIGINT) + ")");
        }
        Matcher zoned = ENDS_IN_OFFSET.matcher(format);
        if (!zoned.matches()) {
            return parsed(text, format).map(this::fromLocal);
        }
        String offset = "IF(" + text + " LIKE '%Z', '+00:00', "
                + replaced(text, ".*([+-][0-9]{2}):?([0-9]{2})$", "\\1:\\2") + ")";
        return parsed(replaced(matching(text, OFFSET), OFFSET, ""), zoned.group(1))
                .map(time -> "convert_tz(" + time + ", " + offset + ", " + Sql.literal(UTC) + ")");
    }

    private String fromLocal(String time) {
        return moved(time, ExportTarget.zoneName(zone), UTC);
    }

    private static Optional<String> parsed(String text, String pattern) {
        List<Piece> pieces = new ArrayList<>();
        for (MatchResult written : PIECE.matcher(pattern).results().toList()) {
            Piece piece = piece(written.group());
            if (piece == null) {
                return Optional.empty();
            }
            pieces.add(piece);
        }
        String fitting = matching(text, "^" + Lists.join(pieces, Piece::shape, "") + "$");
        String parsed = "str_to_date(" + fitting + ", " + Sql.literal(Lists.join(pieces, Piece::specifier, "")) + ")";
        return Optional.of(cast(parsed, TIME))
                .filter(any -> DateFormats.WHOLE_DATE.matcher(pattern).matches());
    }

    private static @Nullable Piece piece(String written) {
        String digits = written.length() == 1 ? "[0-9]{1,2}" : "[0-9]{2}";
        String literal = written.replace("'", "");
        return switch (written) {
            case "yyyy", "uuuu", "YYYY" -> new Piece("%Y", "[0-9]{4}");
            case "MMMM" -> new Piece("%M", "[A-Za-z]+");
            case "MMM" -> new Piece("%b", "[A-Za-z]{3}");
            case "MM", "M" -> new Piece("%m", digits);
            case "dd", "d" -> new Piece("%d", digits);
            case "HH", "H" -> new Piece("%H", digits);
            case "mm", "m" -> new Piece("%i", digits);
            case "ss", "s" -> new Piece("%s", digits);
            case "S", "SS", "SSS", "SSSSSS" -> new Piece("%f", "[0-9]+");
            default ->
                written.matches("[A-Za-z]+|[\\[\\]]")
                        ? null
                        : new Piece(literal.replace("%", "%%"), literal.replaceAll("[^\\p{L}\\d :/-]", "."));
        };
    }

    private static String moved(String time, String from, String to) {
        return from.equals(to) ? time : "convert_tz(" + time + ", " + Sql.literal(from) + ", " + Sql.literal(to) + ")";
    }

    private static String matching(String text, String regex) {
        return "IF(" + Expressions.matches(text, regex) + ", " + text + ", NULL)";
    }
}
