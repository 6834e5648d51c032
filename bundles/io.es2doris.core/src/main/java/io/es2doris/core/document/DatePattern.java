package io.es2doris.core.document;

import io.es2doris.core.document.DateShape.Action;
import io.es2doris.core.document.DateShape.Step;
import io.es2doris.core.text.Lists;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A custom date pattern, in Joda's or java.time's letters.
 *
 * <p>Three common slips make Elasticsearch index another date than the text says, without an error: {@code YYYY} with
 * no week, {@code DD} beside a month, and {@code hh} with no am or pm. Following it would lose what was written, so
 * they are read as {@code yyyy}, {@code dd} and {@code HH}.
 */
final class DatePattern {
    private static final Pattern PIECE = Pattern.compile("([A-Za-z])\\1*+|'(?:[^']++|'')*+'|.", Pattern.DOTALL);

    /** Runs of one letter, quoted texts, and other single characters. */
    private final List<String> pieces;

    DatePattern(String pattern) {
        List<String> written =
                PIECE.matcher(pattern).results().map(MatchResult::group).toList();
        pieces = Lists.map(written, piece -> asMeant(piece, written));
    }

    private static String asMeant(String piece, List<String> all) {
        return switch (piece.charAt(0)) {
            case 'Y' -> uses(all, "w") ? piece : piece.replace('Y', 'y');
            case 'D' -> uses(all, "ML") && !uses(all, "d") && piece.length() <= 2 ? piece.replace('D', 'd') : piece;
            case 'h', 'K' -> uses(all, "aB") ? piece : "H".repeat(piece.length());
            default -> piece;
        };
    }

    private static boolean uses(List<String> pieces, String letters) {
        return pieces.stream().anyMatch(piece -> letters.indexOf(piece.charAt(0)) >= 0);
    }

    boolean isDateOnly() {
        // A lone x is Joda's week-based year, but java.time's offset.
        return !uses(pieces, "HkhKmsSAnNaBVvzZOX") && (!uses(pieces, "x") || uses(pieces, "w"));
    }

    /** A pattern that these rules do not allow reads nothing. */
    DateReader reader(boolean joda, Locale locale) {
        DateReader general;
        try {
            general = joda ? new JodaDates(pieces, locale) : new JavaTimeDates(pieces, locale);
        } catch (IllegalArgumentException | IllegalStateException | UnsupportedOperationException e) {
            return text -> null;
        }
        return shape(joda, locale)
                .map(quick -> DateReader.firstOf(List.of(quick, general)))
                .orElse(general);
    }

    /** A quick reader of the pattern's usual spelling, if it is simple enough. */
    private Optional<DateReader> shape(boolean joda, Locale locale) {
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < pieces.size(); i++) {
            String piece = pieces.get(i);
            char letter = piece.charAt(0);
            if (piece.matches("yyyy|uuuu")) {
                steps.add(Step.digits('y', 4, 4));
            } else if (piece.matches("MM|dd|HH|mm|ss")) {
                steps.add(Step.digits(letter, 2, 2));
            } else if (piece.matches("S{1,9}")) {
                steps.add(Step.digits('f', piece.length(), piece.length()));
            } else if (piece.equals("MMM") && locale.getLanguage().equals("en")) {
                steps.add(Step.of(Action.MONTH_NAME));
            } else if (i == pieces.size() - 1 && piece.matches(joda ? "ZZ?" : "Z{1,3}|X{1,3}|x{1,3}")) {
                steps.add(Step.of(Action.ZONE));
            } else if (piece.matches("'[^']+'|[^A-Za-z'\\[\\]]")) {
                piece.replace("'", "").chars().forEach(character -> steps.add(Step.literal((char) character)));
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(new DateShape(steps, false));
    }

    /** Whether a piece is the name of a month or weekday in a language whose short names differ between JDKs. */
    static boolean isForeignName(String piece, Locale locale) {
        return piece.matches("MMMM?|E{1,4}") && !locale.getLanguage().equals("en");
    }

    /**
     * The ways in which servers spell the months or weekdays that the piece stands for, longest first. Each list has
     * all twelve or seven, in order.
     */
    static List<List<String>> spellings(String piece, Locale locale) {
        Function<TextStyle, List<String>> names = style -> piece.startsWith("M")
                ? Lists.map(List.of(Month.values()), month -> month.getDisplayName(style, locale))
                : Lists.map(List.of(DayOfWeek.values()), day -> day.getDisplayName(style, locale));
        List<String> full = names.apply(TextStyle.FULL);
        List<String> brief = names.apply(TextStyle.SHORT);
        List<String> undotted = Lists.map(brief, name -> name.replace(".", ""));
        List<String> cut = Lists.map(full, name -> name.substring(0, Math.min(3, name.length())));
        return Stream.of(
                        full,
                        names.apply(TextStyle.FULL_STANDALONE),
                        brief,
                        undotted,
                        names.apply(TextStyle.SHORT_STANDALONE),
                        cut)
                .filter(list -> Set.copyOf(list).size() == list.size())
                .distinct()
                .toList();
    }
}
