package io.es2doris.core.plan;

import static io.es2doris.core.plan.TableDraft.TEXTS;

import io.es2doris.core.types.IndexChoice;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Doris parser that stands in for an analyzer.
 *
 * @param name empty where the analyzer keeps the value whole
 * @param lost what the analyzer does and the parser does not
 */
record Parser(String name, String mode, boolean lowerCase, boolean stopWords, List<String> lost) {
    static final Parser UNICODE = new Parser("unicode", "", true, false, List.of());

    static Parser of(IndexChoice choice) {
        return new Parser(choice.name().toLowerCase(Locale.ROOT), "", true, false, List.of());
    }

    /** Of an analyzer or a tokenizer that Elasticsearch or a plug-in brings. */
    private static @Nullable Parser builtIn(String type) {
        return switch (type) {
            case "standard", "simple", "pattern", "classic", "letter", "lowercase", "uax_url_email", "icu_tokenizer" ->
                UNICODE;
            case "stop" -> new Parser("unicode", "", true, true, List.of());
            case "english" -> new Parser("english", "", true, true, List.of(TEXTS.get("steps.stemming")));
            case "whitespace" -> new Parser("english", "", false, false, List.of(TEXTS.get("steps.splitting")));
            case "keyword" -> new Parser("", "", false, false, List.of());
            case "smartcn", "smartcn_tokenizer" -> of(IndexChoice.CHINESE);
            case "ik_max_word", "ik_smart" -> new Parser("ik", type, true, false, List.of());
            default -> null;
        };
    }

    /** Nothing if neither Doris nor the settings know the analyzer. */
    static Optional<Parser> of(String analyzer, Map<String, String> settings) {
        String prefix = "analysis.analyzer." + analyzer + ".";
        String tokenizer = settings.get(prefix + "tokenizer");
        String type = tokenizer == null
                ? settings.getOrDefault(prefix + "type", analyzer.equals("default") ? "standard" : analyzer)
                : settings.getOrDefault("analysis.tokenizer." + tokenizer + ".type", tokenizer);
        Parser base = builtIn(type);
        if (base == null) {
            return Optional.empty();
        } else if (tokenizer == null) {
            boolean lower = base.lowerCase && !"false".equals(settings.get(prefix + "lowercase"));
            String stop = settings.getOrDefault(prefix + "stopwords", base.stopWords ? "_english_" : "");
            return Optional.of(new Parser(base.name, base.mode, lower, stop.equals("_english_"), base.lost));
        }
        Set<String> steps = new LinkedHashSet<>(base.lost);
        for (String kind : List.of("char_filter", "filter")) {
            Stream.of(settings.getOrDefault(prefix + kind, "").split(",", -1))
                    .map(String::strip)
                    .filter(step -> !step.isEmpty())
                    .forEach(step -> steps.add(settings.getOrDefault("analysis." + kind + "." + step + ".type", step)));
        }
        boolean lower = steps.remove("lowercase") || type.equals("lowercase") || base.name.equals("ik");
        boolean stop = steps.remove("stop");
        return Optional.of(new Parser(base.name, base.mode, lower, stop, List.copyOf(steps)));
    }

    boolean isChinese() {
        return name.equals("ik") || name.equals("chinese");
    }

    /** The chinese parser in the mode closest to this IK parser's. */
    Parser withoutIk() {
        String closest = mode.equals("ik_max_word") ? "fine_grained" : "coarse_grained";
        return new Parser("chinese", closest, lowerCase, stopWords, lost);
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
}
