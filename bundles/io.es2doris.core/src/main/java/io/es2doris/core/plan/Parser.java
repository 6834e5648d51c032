package io.es2doris.core.plan;

import static io.es2doris.core.plan.TableDraft.TEXTS;

import io.es2doris.core.text.Lists;
import io.es2doris.core.types.IndexChoice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What stands in for an analyzer in Doris.
 *
 * @param name of the built-in parser; empty where the analyzer keeps the value whole
 * @param custom comes closer than that parser, where Doris has custom analyzers
 * @param lost what the analyzer does and Doris will not
 */
record Parser(
        String name, String mode, boolean lowerCase, boolean stopWords, Optional<Analyzer> custom, List<String> lost) {
    private static final List<String> CUSTOM_FILTERS = List.of("lowercase", "asciifolding");
    private static final Set<String> IK = Set.of("ik", "ik_max_word", "ik_smart");
    private static final Set<String> LIKE_UNICODE = Set.of("classic", "pattern", "uax_url_email", "icu_tokenizer");
    private static final Pattern CHINESE = Pattern.compile("smartcn.*|jieba.*|hanlp.*|.*_ansj|ansj.*|mmseg.*");

    /** The analyzers of those plug-ins that give every word within a word. */
    private static final Pattern FINE = Pattern.compile(".*(index|max_?word).*");

    /** The analyzers that Elasticsearch brings, each as its tokenizer and filters. */
    private static List<String> stepsOf(String analyzer) {
        return switch (analyzer) {
            case "simple" -> List.of("letter", "lowercase");
            case "stop" -> List.of("letter", "lowercase", "stop");
            case "english" -> List.of("standard", "lowercase", "stop", "stemmer");
            case "whitespace", "keyword" -> List.of(analyzer);
            default -> List.of(analyzer, "lowercase");
        };
    }

    static Parser of(IndexChoice choice) {
        return new Parser(choice.name().toLowerCase(Locale.ROOT), "", true, false, Optional.empty(), List.of());
    }

    /**
     * Nothing if neither Doris nor the settings know the analyzer.
     *
     * @param customize whether a custom analyzer may be used
     */
    static Optional<Parser> of(String analyzer, Map<String, String> settings, boolean customize) {
        String prefix = "analysis.analyzer." + analyzer + ".";
        String tokenizer = settings.get(prefix + "tokenizer");
        List<String> steps = new ArrayList<>();
        if (tokenizer == null) {
            steps.addAll(stepsOf(
                    settings.getOrDefault(prefix + "type", analyzer.equals("default") ? "standard" : analyzer)));
            steps.removeIf(step -> step.equals("lowercase") && "false".equals(settings.get(prefix + "lowercase")));
            String stopWords = settings.get(prefix + "stopwords");
            if (stopWords != null) {
                steps.remove("stop");
                steps.addAll(stopWords.equals("_none_") ? List.of() : List.of(stopStep(stopWords)));
            }
        } else {
            steps.add(settings.getOrDefault("analysis.tokenizer." + tokenizer + ".type", tokenizer));
            for (String kind : List.of("char_filter", "filter")) {
                Stream.of(settings.getOrDefault(prefix + kind, "").split(",", -1))
                        .map(String::strip)
                        .filter(step -> !step.isEmpty())
                        .forEach(step -> steps.add(typeOf("analysis." + kind + "." + step + ".", step, settings)));
            }
        }
        return of(steps.get(0), new LinkedHashSet<>(steps.subList(1, steps.size())), customize);
    }

    private static String typeOf(String prefix, String step, Map<String, String> settings) {
        String type = settings.getOrDefault(prefix + "type", step);
        boolean fromFile = settings.containsKey(prefix + "stopwords_path");
        return type.equals("stop")
                ? stopStep(settings.getOrDefault(prefix + "stopwords", fromFile ? "" : "_english_"))
                : type;
    }

    /** Doris knows only the English list. */
    private static String stopStep(String words) {
        return words.equals("_english_") ? "stop" : "stopwords";
    }

    private static Optional<Parser> of(String tokenizer, Set<String> filters, boolean customize) {
        boolean ik = IK.contains(tokenizer);
        if (ik || tokenizer.equals("lowercase")) {
            filters.add("lowercase");
        }
        Analyzer.Tokenizer exact =
                switch (tokenizer) {
                    case "standard" -> Analyzer.Tokenizer.STANDARD;
                    case "whitespace" -> Analyzer.Tokenizer.WHITESPACE;
                    case "letter", "lowercase" -> Analyzer.Tokenizer.LETTER;
                    default -> null;
                };
        boolean lowerCase = filters.contains("lowercase");
        // A custom analyzer cannot drop stop words.
        boolean stopWords = filters.remove("stop");
        if (exact != null && customize && !stopWords) {
            Analyzer custom = new Analyzer(exact, Lists.filter(CUSTOM_FILTERS, filters::remove));
            return Optional.of(new Parser("unicode", "", lowerCase, false, Optional.of(custom), List.copyOf(filters)));
        } else if (tokenizer.equals("keyword")) {
            return Optional.of(new Parser("", "", false, false, Optional.empty(), List.copyOf(filters)));
        }
        filters.remove("lowercase");
        if (!ik && exact != Analyzer.Tokenizer.STANDARD) {
            filters.add(TEXTS.get("steps.splitting"));
        }
        String name = ik ? "ik" : CHINESE.matcher(tokenizer).matches() ? "chinese" : "unicode";
        String mode = ik
                ? (tokenizer.equals("ik") ? "ik_max_word" : tokenizer)
                : name.equals("chinese") ? grain(tokenizer) : "";
        boolean known = exact != null || !name.equals("unicode") || LIKE_UNICODE.contains(tokenizer);
        return Optional.of(new Parser(name, mode, lowerCase, stopWords, Optional.empty(), List.copyOf(filters)))
                .filter(parser -> known);
    }

    private static String grain(String analyzer) {
        return FINE.matcher(analyzer).matches() ? "fine_grained" : "coarse_grained";
    }

    boolean splitsWords() {
        return !name.isEmpty();
    }

    boolean isChinese() {
        return name.equals("ik") || name.equals("chinese");
    }

    /** The chinese parser in the mode closest to this IK parser's. */
    Parser withoutIk() {
        return new Parser("chinese", grain(mode), lowerCase, stopWords, custom, lost);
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
