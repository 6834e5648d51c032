package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.types.IndexChoice;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The Doris parser that stands in for an analyzer.
 *
 * @param name empty where the analyzer keeps the value whole
 * @param lost what the analyzer does and the parser does not
 */
record Parser(String name, String mode, boolean lowerCase, boolean stopWords, List<String> lost) {
    private static final String SPLITTING = "steps.splitting";
    private static final String STEMMING = "steps.stemming";

    static final Parser UNICODE = new Parser("unicode", "", true, false, List.of());

    private static final Parser WHOLE = new Parser("", "", false, false, List.of());
    private static final Parser WHITESPACE = new Parser("english", "", false, false, List.of(SPLITTING));
    private static final Parser CHINESE = new Parser("chinese", "", true, false, List.of());

    private static final Map<String, Parser> ANALYZERS = Map.of(
            "standard",
            UNICODE,
            "simple",
            UNICODE,
            "pattern",
            UNICODE,
            "stop",
            new Parser("unicode", "", true, true, List.of()),
            "english",
            new Parser("english", "", true, true, List.of(STEMMING)),
            "whitespace",
            WHITESPACE,
            "keyword",
            WHOLE,
            "smartcn",
            CHINESE,
            "ik_max_word",
            new Parser("ik", "ik_max_word", true, false, List.of()),
            "ik_smart",
            new Parser("ik", "ik_smart", true, false, List.of()));

    /** Tokenizers that are not named like an analyzer. */
    private static final Map<String, Parser> TOKENIZERS = Map.of(
            "classic",
            UNICODE,
            "letter",
            UNICODE,
            "lowercase",
            UNICODE,
            "uax_url_email",
            UNICODE,
            "icu_tokenizer",
            UNICODE,
            "smartcn_tokenizer",
            CHINESE);

    static Parser of(IndexChoice choice) {
        return new Parser(choice.name().toLowerCase(Locale.ROOT), "", true, false, List.of());
    }

    /** Nothing if neither Doris nor the settings know the analyzer. */
    static Optional<Parser> of(String analyzer, Map<String, String> settings) {
        String prefix = "analysis.analyzer." + analyzer + ".";
        String tokenizer = settings.get(prefix + "tokenizer");
        if (tokenizer == null) {
            String stopWords = settings.get(prefix + "stopwords");
            return Optional.ofNullable(ANALYZERS.get(
                            settings.getOrDefault(prefix + "type", analyzer.equals("default") ? "standard" : analyzer)))
                    .map(parser -> new Parser(
                            parser.name,
                            parser.mode,
                            parser.lowerCase && !"false".equals(settings.get(prefix + "lowercase")),
                            stopWords == null ? parser.stopWords : stopWords.equals("_english_"),
                            parser.lost));
        }
        String type = settings.getOrDefault("analysis.tokenizer." + tokenizer + ".type", tokenizer);
        List<String> steps = Stream.of("char_filter", "filter")
                .flatMap(kind -> Stream.of(
                                settings.getOrDefault(prefix + kind, "").split(",", -1))
                        .map(String::strip)
                        .filter(step -> !step.isEmpty())
                        .map(step -> settings.getOrDefault("analysis." + kind + "." + step + ".type", step)))
                .toList();
        return Optional.ofNullable(TOKENIZERS.getOrDefault(type, ANALYZERS.get(type)))
                .map(parser -> new Parser(
                        parser.name,
                        parser.mode,
                        steps.contains("lowercase") || type.equals("lowercase") || parser.name.equals("ik"),
                        steps.contains("stop"),
                        Stream.concat(
                                        parser.lost.stream(),
                                        steps.stream()
                                                .filter(step -> !step.equals("lowercase") && !step.equals("stop")))
                                .distinct()
                                .toList()));
    }

    boolean isChinese() {
        return name.equals("ik") || name.equals("chinese");
    }

    /** The chinese parser in the mode closest to this IK parser's. */
    Parser withoutIk() {
        return new Parser(
                "chinese", mode.equals("ik_max_word") ? "fine_grained" : "coarse_grained", lowerCase, stopWords, lost);
    }

    Map<String, String> properties(boolean phrases) {
        Map<String, String> properties = new HashMap<>(Map.of(
                "parser", name, "support_phrase", String.valueOf(phrases), "lower_case", String.valueOf(lowerCase)));
        if (!mode.isEmpty()) {
            properties.put("parser_mode", mode);
        }
        // Doris drops English stop words unless told not to; most analyzers keep them.
        if (!stopWords) {
            properties.put("stopwords", "none");
        }
        return properties;
    }

    String describeLost(Texts texts) {
        return lost.stream()
                .map(step -> step.equals(SPLITTING) || step.equals(STEMMING) ? texts.get(step) : step)
                .collect(Collectors.joining(", "));
    }
}
