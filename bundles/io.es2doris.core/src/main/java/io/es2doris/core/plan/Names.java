package io.es2doris.core.plan;

import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Feature;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/**
 * The names that Doris takes. They are legal on the version whether or not {@code enable_unicode_name_support} is on,
 * except that letters beyond ASCII need it; that is why a space, legal only while it is off, is replaced.
 */
public enum Names {
    COLUMN(256, "_@0-9", "_0-9.+,/?@#$%^&*\\-", "_"),
    TABLE(64, "", "_0-9\\-", "t_"),
    DATABASE(64, "", "_0-9\\-", "db_"),
    INDEX(64, "", "_0-9", "idx_");

    private static final Pattern RESERVED_COLUMN = Pattern.compile("(?is)(__doris_|mva?_).*");
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:mva?_))[A-Za-z]\\w*");
    /** Those that Doris 2.1 or 4 does not take for a table's name. */
    private static final Set<String> RESERVED_WORDS = Set.copyOf(
            Lists.words(
                    """
            account_lock account_unlock add admin all alter analyze analyzer and anti append as asc auto backend
            between bigint binary binlog both by cancel case cast char_filter clean collate column constraint create
            cross cube current current_user database databases day_hour day_second decommission default delete desc
            describe disk distinct distributed distribution div double drop dropp dump duplicate else enter except
            execute exists explain export extended extract false float follower following for force foreign from
            frontend full functions grant grants group having hll if in index infile inner insert install int integer
            intermediate intersect interval into is join key keys kill largeint lateral layout leading left like limit
            list load low_priority match maxvalue minus minute_second natural no_use_mv not null observer on or order
            outer outfile over overwrite partition play preceding prepare primary procedure range read real rebalance
            references regexp release rename repair replica revoke right rlike role roles row rows schemas
            second_microsecond select semi set sets show signed smallint sql_block_rule superuser switch sync system
            table tablesample tablet tablets terminated then tinyint to token_filter tokenizer trailing trash trim
            true try_cast type_cast unbounded uninstall union unique unsigned update use use_mv using values when
            where whitelist with workload write xor"""));

    private static final Pattern MARKS = Pattern.compile("\\p{M}");

    private final int maxLength;
    private final Pattern first;
    private final Pattern later;
    private final String prefix;

    Names(int maxLength, String firstBesideLetters, String laterBesideLetters, String prefix) {
        this.maxLength = maxLength;
        this.first = Pattern.compile("[\\p{L}" + firstBesideLetters + "]");
        this.later = Pattern.compile("[\\p{L}" + laterBesideLetters + "]");
        this.prefix = prefix;
    }

    /** Whether a job's names may have letters of any script. */
    public static boolean allowsUnicode(Job job, DorisVersion version) {
        return job.isOn(TableKeys.UNICODE_NAMES) || version.has(Feature.UNICODE_NAMES);
    }

    public boolean accepts(String name, boolean unicode) {
        return legal(name, unicode).equals(name);
    }

    /** The name itself if Doris takes it; otherwise one that looks like it, the same on every run. */
    public String legal(String name, boolean unicode) {
        // Most names are ASCII words, and need no closer look.
        if (name.length() <= maxLength && PLAIN.matcher(name).matches()) {
            return name;
        }
        StringBuilder legal = new StringBuilder();
        name.codePoints().forEach(character -> legal.append(spelling(character, unicode)));
        if (!first.matcher(legal).lookingAt()) {
            legal.insert(0, legal.indexOf("_") == 0 && this != COLUMN ? prefix.replace("_", "") : prefix);
        }
        return this == COLUMN && RESERVED_COLUMN.matcher(legal).matches()
                ? legal("_" + legal, unicode)
                : legal.length() <= maxLength ? legal.toString() : withSuffix(legal.toString(), "_" + digest(name));
    }

    private String spelling(int character, boolean unicode) {
        String text = Character.toString(character);
        if (character < 128) {
            return Character.isLetterOrDigit(character) || later.matcher(text).matches() ? text : "_";
        }
        if (unicode && Character.isBmpCodePoint(character) && Character.isLetter(character)) {
            return text;
        }
        String unaccented =
                MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
        if (unaccented.chars().allMatch(plain -> plain < 128 && Character.isLetterOrDigit(plain))) {
            return unaccented;
        }
        return Character.isLetterOrDigit(character) || Character.getType(character) == Character.OTHER_SYMBOL
                ? "u" + Integer.toHexString(character)
                : "_";
    }

    /** A name that is no user's choice, changed so that SQL needs no backticks around it. */
    public static String unquoted(String table) {
        return (RESERVED_WORDS.contains(table.toLowerCase(Locale.ROOT)) ? TABLE.prefix : "") + table.replace('-', '_');
    }

    /** A legal name with a suffix, shortened to make room. */
    public String withSuffix(String name, String suffix) {
        return name.substring(0, Math.min(name.length(), maxLength - suffix.length())) + suffix;
    }

    static String digest(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(StandardCharsets.UTF_8));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    static boolean isAscii(String name) {
        return name.chars().allMatch(character -> character < 128);
    }
}
