package io.es2doris.core.text;

import io.es2doris.core.diagnostic.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What may be shown or saved of a text that could hold a secret. Only what is known to be harmless is kept, since a list
 * of the places where secrets have been seen is never complete.
 */
public final class Secrets {
    /** Stands for what was left out. */
    public static final String HIDDEN = "…";

    /** Of settings, without case and separators: Stream Load and Doris's properties, JDBC, then DataX's readers. */
    private static final Set<String> NAMES = words("names");

    /** Families whose names go on with one of the user's. */
    private static final Pattern FAMILIES =
            Pattern.compile("(dynamicpartition|dfshanamenodes|dfsnamenoderpcaddress|dfsclientfailoverproxyprovider).*");

    private static final Set<String> PARSER_WORDS = words("parserWords");

    private static final String PLACEHOLDER = "\\$\\{\\w+}";
    private static final String SCHEME = "(?:[A-Za-z][\\w+.:-]{0,40}://)?";
    private static final String PLACE = "(?:\\[[\\p{XDigit}:.]+]|(?:[\\p{L}\\w.-]++|" + PLACEHOLDER + ")*+)"
            + "(?::(?:\\d{1,5}|" + PLACEHOLDER + ")(?=[/,;\\s]|$))?(?:/[^\\s?#;=&,:@()]*+)?";
    private static final Pattern USER_INFO = Pattern.compile("(?s)^(" + SCHEME + ")(.*)@");
    private static final Pattern LOCATIONS =
            Pattern.compile(SCHEME + PLACE + "(?:\\s*+,\\s*+" + SCHEME + PLACE + ")*+");

    /** A password after its user, in Oracle's form or a URL's; or a parameter, whose value may be in braces. */
    private static final Pattern IN_ADDRESS = Pattern.compile(
            "(?is)(://[^/:@\\s;?]{0,128}:|jdbc:oracle:\\w{1,9}:\\w{1,128}/|://(?=[^/:;?]+@)|^(?!jdbc:)[^/:@\\s;?]{1,128}:(?!//))([^=]*|[^/?;]*)(?=@)"
                    + "|((?:^|[?&;:,(#])\\s*([\\w.-]{1,80})\\s*=)(\\{[^}]*}|[^&;]++)");

    private static final Pattern START =
            Pattern.compile("(?:[\\p{L}\\p{N}_./\\\\~*+-]++|:(?=\\\\)|(?<=\\d):(?=\\d\\d\\b)|" + PLACEHOLDER + ")*+");

    /** A quoted name, which is harmless; a string, closed or not; a comment. */
    private static final Pattern QUOTED = Pattern.compile(
            "(?s)`[^`]*+`|'((?:[^'\\\\]++|\\\\.|'')*+)'?|\"((?:[^\"\\\\]++|\\\\.|\"\")*+)\"?|/\\*(.*?)(?:\\*/|\\z)|(?:--|#)([^\\n]*+)");

    private static final Pattern TRIVIAL = Pattern.compile("(?i).?.?|true|false|" + PLACEHOLDER
            + "|\\d{4}-\\d\\d(-\\d\\d[ T\\d:.]*)?|(%\\w|yy|mm|dd|hh|ss|[-/ :.])++");
    private static final Pattern ABOUT_ROWS =
            Pattern.compile("(?is)\\s*((insert|update|delete|with|where)\\b|select\\b.*\\bfrom\\b)");
    private static final Pattern LAST_WORD = Pattern.compile("(\\w*)\\s*$");

    /** What may stand before a bracket that holds values of rows, where another function might take a key. */
    private static final Set<String> BEFORE_VALUES = words("beforeValues");

    /** Even a row's value is not harmless if the statement itself calls it a secret. */
    private static final Pattern CALLED_SECRET =
            Pattern.compile("(?i)passw|secret|token|credential|(access|api)[-_.]?key");

    private Secrets() {}

    private static Set<String> words(String list) {
        return Set.copyOf(Lists.words(new Texts(Secrets.class, "harmless").get(list)));
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    }

    /** Whether a header, property or parameter of this name is known to hold no secret. */
    public static boolean isHarmless(String name) {
        return NAMES.contains(plain(name)) || FAMILIES.matcher(plain(name)).matches();
    }

    public static boolean isPlaceholder(String text) {
        return text.matches(PLACEHOLDER);
    }

    /** A mistyped text as far as its first word goes: past that it may have run into a password. */
    public static String start(String typed) {
        return head(START, typed.strip());
    }

    private static String head(Pattern known, String text) {
        Matcher head = known.matcher(text);
        int end = head.lookingAt() ? head.end() : 0;
        return end == text.length() ? text : text.substring(0, end) + HIDDEN;
    }

    /** The scheme, hosts, ports and path of what was meant as an address. It ends in {@link #HIDDEN} if malformed. */
    public static String address(String typed) {
        String text = typed.strip();
        Matcher userInfo = USER_INFO.matcher(text);
        if (userInfo.find()) {
            // After one of these, the @ may as well be inside a parameter's value.
            boolean doubtful = userInfo.group(2).matches("(?s).*([/?#]|[;(,].*=).*");
            text = userInfo.group(1) + (doubtful ? HIDDEN : text.substring(userInfo.end()));
        }
        return head(LOCATIONS, text.replaceFirst("(?s)[?#].*", ""));
    }

    /** An address that must go on working, with each password or unknown parameter's value replaced. */
    public static String inAddress(String address, UnaryOperator<String> replace) {
        return IN_ADDRESS
                .matcher(address)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) != null
                                ? found.group(1) + replace.apply(found.group(2))
                                : found.group(3)
                                        + (isHarmless(found.group(4))
                                                ? inAddress(found.group(5), replace)
                                                : replace.apply(found.group(5)))));
    }

    /** SQL with each string and comment replaced, except for dates, values of rows, and harmless properties. */
    public static String inStatement(String sql, UnaryOperator<String> replace) {
        List<MatchResult> parts = QUOTED.matcher(sql).results().toList();
        boolean aboutRows = ABOUT_ROWS.matcher(sql).lookingAt();
        StringBuilder bare = new StringBuilder(sql);
        parts.forEach(part -> bare.replace(part.start(), part.end(), "'".repeat(part.end() - part.start())));
        Matcher called = CALLED_SECRET.matcher(sql);
        int calledSecret = called.find() ? called.end() : sql.length();
        StringBuilder kept = new StringBuilder();
        int end = 0;
        for (int i = 0; i < parts.size(); i++) {
            MatchResult part = parts.get(i);
            int group = group(part);
            if (group == 0) {
                continue;
            }
            int previous = i == 0 ? 0 : parts.get(i - 1).end();
            String before = bare.substring(previous, part.start()).strip();
            boolean harmless;
            if (group > 2) {
                // A comment in plain words, and not a line that was put out of use.
                harmless = part.group(group).matches("\\s*\\p{L}+[,.]?(\\s+\\p{L}+[,.]?)++\\s*")
                        && !CALLED_SECRET.matcher(part.group()).find();
            } else if (before.equals("=") && i > 0 && group(parts.get(i - 1)) > 0) {
                harmless = isHarmless(parts.get(i - 1).group(group(parts.get(i - 1))));
            } else {
                harmless = bare.substring(part.end()).stripLeading().startsWith("=")
                        || before.matches("(?is).*\\bcomment")
                        || (aboutRows && part.start() < calledSecret && holdsValues(bare, part.start()));
            }
            if (!harmless && !TRIVIAL.matcher(part.group(group)).matches()) {
                kept.append(sql, end, part.start(group)).append(replace.apply(part.group(group)));
                end = part.end(group);
            }
        }
        return kept.append(sql, end, sql.length()).toString();
    }

    /** The one that holds its text; 0 for a name. */
    private static int group(MatchResult part) {
        return Stream.of(1, 2, 3, 4)
                .filter(group -> part.start(group) >= 0)
                .findFirst()
                .orElse(0);
    }

    /** Whether the innermost bracket around a place, if there is one, is no call of an unknown function. */
    private static boolean holdsValues(CharSequence bare, int place) {
        int depth = 0;
        for (int i = place - 1; i >= 0; i--) {
            depth += bare.charAt(i) == ')' ? 1 : bare.charAt(i) == '(' ? -1 : 0;
            if (depth < 0) {
                Matcher word = LAST_WORD.matcher(bare).region(Math.max(0, i - 80), i);
                return !word.find() || word.group(1).isEmpty() || BEFORE_VALUES.contains(plain(word.group(1)));
            }
        }
        return true;
    }

    public static String statement(String sql) {
        return inStatement(sql, secret -> HIDDEN);
    }

    /** A server's answer to a statement, less every word that is a piece of what {@link #statement} hides. */
    public static String reply(String message, String sql) {
        StringBuilder hidden = new StringBuilder();
        inStatement(sql, secret -> hidden.append(secret).append(' ').toString());
        return Pattern.compile("[\\p{L}\\p{N}]{3,}")
                .matcher(message)
                .replaceAll(word -> hidden.indexOf(word.group()) < 0 ? "$0" : HIDDEN);
    }

    /** A parser's complaint, less whatever it quotes from the text. */
    public static String complaint(String message) {
        return Stream.of(message.replaceAll(" ?\\([^()]*\\d[^()]*\\)", "").split("\\s+"))
                .map(word -> word.matches("\\p{Punct}{1,5}")
                                || PARSER_WORDS.contains(word.replaceAll("^\\p{Punct}{1,2}|\\p{Punct}{1,3}$", "")
                                        .toLowerCase(Locale.ROOT))
                        ? word
                        : HIDDEN)
                .collect(Collectors.joining(" "))
                .replaceAll("…( …)+", HIDDEN);
    }
}
