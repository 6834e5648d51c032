package io.es2doris.core.query.sql;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Analyzer;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.query.dsl.Query;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.query.dsl.StandardWords;
import io.es2doris.core.query.dsl.TermPattern;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Searches for the words of a text field. */
record WordSql(Rendering out, RowScope scope, SearchField field) {
    /** Words that Doris's parser and the standard analyzer are known to find alike. */
    private static final Pattern ALIKE = Pattern.compile("[!-~]{1,200}|\\p{IsHan}");

    private static final Analyzer STANDARD = new Analyzer(Analyzer.Tokenizer.STANDARD, List.of("lowercase"));

    /** @param joined whether it holds all of a document's values in one text */
    private record Indexed(String text, TableIndex index, boolean joined) {}

    /** @param atScan false where MATCH cannot reach its index, and so goes into a subquery */
    Condition test(Query.OfValue query, boolean atScan) {
        if (query instanceof Query.Range) {
            throw Operands.unfit(field, "range");
        }
        Operands operands = new Operands(out, scope);
        operands.requireStored(field);
        if (field.type().equals("semantic_text")) {
            throw Operands.untranslated(field);
        }
        Optional<Indexed> found = indexed();
        if (found.isEmpty()) {
            out.need(Need.Kind.WORDS, field.stored().path());
            out.remark(QueryCode.QUERY_WORDS_NOT_INDEXED.at(field.path()));
            return operands.of(field).any(text -> scanned(text, query));
        }
        Indexed words = found.get();
        if (!words.joined && operands.of(field).many()) {
            operands.misread(field, "misread.list");
        }
        if (operands.anyRow(Operands.foldsToAscii(words.text))) {
            operands.misread(field, "misread.folding");
        }
        Condition test = byIndex(words, query);
        return atScan ? test : scope.rowsWhere(scope, test, words.text);
    }

    private Condition byIndex(Indexed words, Query.OfValue query) {
        if (query instanceof Query.Like like) {
            TermPattern pattern = like.sought();
            boolean plain = pattern.regex().matches("[\\p{ASCII}\\p{IsHan}]*");
            checkAlike(words, plain ? List.of() : List.of(pattern.regex()));

            return Condition.of(words.text, "MATCH_REGEXP", Sql.literal("^" + pattern.regex() + "$"));
        } else if (query instanceof Query.Match match) {
            return match(words, match);
        }
        // A term is not analysed, so one that is no word as it stands finds nothing.
        List<String> terms = Lists.filter(
                query.values(),
                term -> field.otherAnalyzer().isPresent()
                        || StandardWords.of(term).equals(List.of(term)));
        checkAlike(words, terms);
        return terms.isEmpty()
                ? Condition.FALSE
                : Condition.of(words.text, "MATCH_ANY", Sql.literal(String.join(" ", terms)));
    }

    private Optional<Indexed> indexed() {
        String path = field.stored().path();
        for (TableIndex index : scope.table().indexes()) {
            Column column = scope.table().column(index.column()).orElse(null);
            if (column == null
                    || !scope.object().isEmpty()
                    || !(index.properties().containsKey("parser")
                            || index.analyzer().isPresent())) {
                continue;
            } else if (column.path().equals(path) && column.type().isString()) {
                return Optional.of(
                        new Indexed(scope.column(column.name()), index, column.part() == Content.Part.WORDS));
            }
            String pattern = index.properties().get("field_pattern");
            if (column.type().isVariant()
                    && (pattern == null
                            ? Field.isWithin(path, column.path())
                            : path.equals(column.path() + "." + pattern))) {
                return scope.place(path).map(place -> new Indexed(place.text(), index, false));
            }
        }
        return Optional.empty();
    }

    private void checkAlike(Indexed words, List<String> sought) {
        Map<String, String> properties = words.index.properties();
        Optional<Analyzer> custom = words.index.analyzer();
        String parser = custom.map(Analyzer::name).orElse(properties.getOrDefault("parser", ""));
        boolean standard = custom.isPresent()
                ? custom.get().equals(STANDARD)
                : parser.equals("unicode")
                        && "none".equals(properties.get("stopwords"))
                        && !"false".equals(properties.get("lower_case"));
        Optional<String> other = field.otherAnalyzer();
        if (!standard || other.isPresent() || !sought.stream().allMatch(ALIKE.asMatchPredicate())) {
            out.remark(QueryCode.QUERY_WORDS_DIFFER.at(field.path(), other.orElse("standard"), parser));
        }
    }

    private Condition match(Indexed words, Query.Match match) {
        List<String> sought = StandardWords.of(match.text());
        checkAlike(words, sought);
        // Doris would take a tilde and a number at the end for a slop.
        String text = field.otherAnalyzer().isEmpty()
                ? String.join(" ", sought)
                : match.text().replace('~', ' ');
        Query.Mode mode = match.mode();
        if (mode == Query.Mode.ANY || mode == Query.Mode.ALL || (mode == Query.Mode.PHRASE && sought.size() == 1)) {
            return Condition.of(words.text, mode == Query.Mode.ANY ? "MATCH_ANY" : "MATCH_ALL", Sql.literal(text));
        } else if (!"true".equals(words.index.properties().get("support_phrase"))) {
            out.need(Need.Kind.PHRASES, field.stored().path());
            out.remark(QueryCode.QUERY_PHRASE_DIFFERS.because(field.path(), "phrase.positions"));
            return (mode == Query.Mode.PHRASE
                            ? Condition.of(words.text, "MATCH_ALL", Sql.literal(text))
                            : Condition.TRUE)
                    .and(scanned(words.text, match));
        } else if (words.joined
                && sought.size() > 1
                && new Operands(out, scope).of(field).many()) {
            out.remark(QueryCode.QUERY_PHRASE_DIFFERS.because(field.path(), "phrase.lists"));
        }
        if (mode == Query.Mode.PHRASE_PREFIX) {

            out.remark(QueryCode.QUERY_PHRASE_DIFFERS.because(field.path(), "phrase.expansions"));
        }
        if (match.slop() > 0) {
            out.remark(QueryCode.QUERY_PHRASE_DIFFERS.because(field.path(), "phrase.slop"));
        }
        return Condition.of(
                words.text,
                "MATCH_" + mode,
                Sql.literal(match.slop() > 0 && mode == Query.Mode.PHRASE ? text + " ~" + match.slop() : text));
    }

    /** With no index: a word is whatever lies between other characters than ASCII letters and digits. */
    private static Condition scanned(String text, Query.OfValue query) {
        Function<String, Condition> has =
                regex -> Condition.of("lower(" + text + ")", "REGEXP", Sql.literal("(^|\\W)" + regex + "($|\\W)"));
        if (query instanceof Query.Like like) {
            return has.apply(like.sought().regex());
        } else if (query instanceof Query.Match match) {
            List<String> words = Lists.map(StandardWords.of(match.text()), TermPattern::quoted);
            return switch (match.mode()) {
                case ANY -> Condition.any(Lists.map(words, has));
                case ALL -> Condition.all(Lists.map(words, has));
                case PHRASE -> has.apply(String.join("\\W*", words));
                case PHRASE_PREFIX -> has.apply(String.join("\\W*", words) + "\\w*");
            };
        }
        return Condition.any(Lists.map(query.values(), term -> has.apply(TermPattern.quoted(term))));
    }
}
