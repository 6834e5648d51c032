package io.es2doris.core.query.sql;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.IpAddress;
import io.es2doris.core.document.Numbers;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.query.dsl.DateStyle;
import io.es2doris.core.query.dsl.Query;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.Refusal;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.query.dsl.StandardWords;
import io.es2doris.core.query.dsl.TermPattern;
import io.es2doris.core.query.dsl.WrittenDate;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values that a request writes, and tests of an operand's whole values against them. */
record ValueSql(Rendering out, Operand operand) {
    private static final int FEW = 8;
    private static final int SAFE_DIGITS = 15;
    private static final int MOST_DIGITS = 30;

    private SearchField field() {
        return operand.field();
    }

    private Refusal unreadable(String text) {
        return QueryCode.QUERY_VALUE_REFUSED.refusal(field().path(), Texts.oneLine(text));
    }

    Condition test(Query.OfValue query) {
        if (query instanceof Query.AnyOf terms) {
            return anyOf(terms.values());
        } else if (query instanceof Query.Range range) {
            return range.lower().isEmpty() && range.upper().isEmpty() ? operand.exists() : range(range);
        } else if (query instanceof Query.Like like && field().kind().isString()) {
            return like(like);
        }
        throw unreadable(
                query instanceof Query.Like like
                        ? like.pattern().like().orElse(like.pattern().regex())
                        : "phrase_prefix");
    }

    private Condition anyOf(List<String> texts) {
        if (field().kind().isDate()) {
            return Condition.any(Lists.map(texts, text -> {
                out.countCondition();
                return range(new Query.Range(
                        field().path(),
                        Optional.of(new Query.Bound(text, true, false)),
                        Optional.of(new Query.Bound(text, true, true)),
                        DateStyle.USUAL));
            }));
        }
        List<String> networks = Lists.filter(texts, text -> field().kind() == FieldKind.IP && text.contains("/"));
        List<String> literals = texts.stream()
                .filter(text -> !networks.contains(text) && canBeHeld(text))
                .map(this::literal)
                .toList();
        Operand tested = field().way().parameter("normalizer").isPresent() ? operand : operand.plainly(true);
        boolean indexable = operand.many()
                && (operand.type().isString() || operand.type().isInteger())
                && operand.stored().startsWith("`");
        if (indexable && tested.indexed().apply("").isEmpty() && literals.size() <= FEW) {
            return Condition.any(Lists.map(
                    literals, literal -> Condition.of("array_contains(" + operand.stored() + ", " + literal + ")")));
        }
        return tested.any(value -> Condition.in(value, literals)
                .or(Condition.any(Lists.map(networks, network -> within(value, network)))));
    }

    private boolean canBeHeld(String text) {
        if (field().kind().isInteger()) {
            return number(text).stripTrailingZeros().scale() <= 0;
        }
        return text.length() <= operand.longest().orElse(Integer.MAX_VALUE);
    }

    private BigDecimal number(String text) {
        BigDecimal number = Numbers.read(text);
        if (number == null
                || !Double.isFinite(Numbers.toDouble(number))
                || (field().kind().isInteger() && number.precision() - number.scale() > MOST_DIGITS)) {
            throw unreadable(text);
        }
        return number;
    }

    /** A value of the field, as the index would hold it. */
    String literal(String text) {
        FieldKind kind = field().kind();
        if (kind.isDate()) {
            return time(WrittenDate.read(text, field(), DateStyle.USUAL, false));
        } else if (kind.isNumber()) {
            BigDecimal number = number(text);
            int scale = operand.type() instanceof DorisType.Decimal decimal ? decimal.scale() : 0;
            return operand.type().isFloating()
                    ? floating(number)
                    : number.setScale(scale, kind.isInteger() ? RoundingMode.DOWN : RoundingMode.HALF_UP)
                            .toPlainString();
        } else if (kind == FieldKind.IP) {
            return address(IpAddress.read(text), text);
        } else if (kind != FieldKind.BOOLEAN) {
            return Sql.literal(isNormalized(text) ? StandardWords.lowerCase(text) : text);
        } else if (!text.matches("true|false")) {
            throw unreadable(text);
        }
        return text.toUpperCase(Locale.ROOT);
    }

    private String floating(BigDecimal number) {
        boolean single = operand.isSingle();
        if (single && !Float.isFinite(Numbers.toFloat(number))) {
            throw unreadable(number.toString());
        }
        return single
                ? "CAST('" + Numbers.text(Numbers.toFloat(number)) + "' AS FLOAT)"
                : ofDouble(Numbers.toDouble(number));
    }

    /** Doris reads a bare number as a DECIMAL, which beside a DOUBLE becomes the nearest one if it is short. */
    static String ofDouble(double value) {
        if (!Double.isFinite(value)) {
            throw QueryCode.QUERY_VALUE_REFUSED.refusal("", value);
        }
        String plain = new BigDecimal(Numbers.text(value)).stripTrailingZeros().toPlainString();
        return plain.length() <= SAFE_DIGITS ? plain : "CAST('" + Numbers.text(value) + "' AS DOUBLE)";
    }

    /** Whether the field has a normalizer. It warns where lower case is not all that this does to the text. */
    private boolean isNormalized(String text) {
        Optional<String> normalizer = field().way().parameter("normalizer");
        normalizer.ifPresent(name -> {
            Map<String, String> settings = field().index().settings();
            String prefix = "analysis.normalizer." + name + ".";
            boolean lowers = settings.getOrDefault(prefix + "filter", name).equals("lowercase")
                    && settings.getOrDefault(prefix + "char_filter", "").isEmpty();
            if (!lowers || StandardWords.hasCaseBeyondAscii(text)) {
                out.remark(QueryCode.QUERY_CASE_DIFFERS, field().path(), "normalizer " + name);
            }
        });
        return normalizer.isPresent();
    }

    private String address(@Nullable IpAddress address, String text) {
        boolean narrow = operand.type() == DorisType.Plain.IPV4;
        if (address == null || (narrow && !address.isV4())) {
            throw unreadable(text);
        }
        return "CAST(" + Sql.literal(narrow ? address.toString() : address.toV6()) + " AS "
                + operand.type().sql() + ")";
    }

    /** As a range, since to Doris no IPV6 value is in an IPv4 network. */
    private Condition within(String value, String network) {
        out.countCondition();
        String[] parts = network.split("/", 2);
        IpAddress base = IpAddress.read(parts[0]);
        int bits = parts[1].matches("\\d{1,3}") ? Integer.parseInt(parts[1]) + (parts[0].contains(":") ? 0 : 96) : -1;
        if (base == null || bits < 0 || bits > 2 * Long.SIZE) {
            throw unreadable(network);
        }
        return Condition.of(value, ">=", address(base.edge(bits, false), network))
                .and(Condition.of(value, "<=", address(base.edge(bits, true), network)));
    }

    private Condition range(Query.Range range) {
        if (field().kind() == FieldKind.KEYWORD
                && field().way().parameter("normalizer").isPresent()) {
            out.remark(QueryCode.QUERY_CASE_DIFFERS, field().path(), "normalizer");
        }
        Operand tested = field().kind().isDate() ? operand.plainly(false) : operand;
        return tested.any(value -> range.lower()
                .map(bound -> beyond(value, bound, true, range.dates()))
                .orElse(Condition.TRUE)
                .and(range.upper()
                        .map(bound -> beyond(value, bound, false, range.dates()))
                        .orElse(Condition.TRUE)));
    }

    private Condition beyond(String value, Query.Bound bound, boolean lower, DateStyle dates) {
        String operator = (lower ? ">" : "<") + (bound.included() ? "=" : "");
        // Whether the bound itself belongs with the values below it.
        boolean below = lower != bound.included();
        if (field().kind().isDate()) {
            WrittenDate date = WrittenDate.read(bound.text(), field(), withUsualZone(dates), bound.roundsUp());
            return Condition.of(value, lower ? ">=" : "<", time(date));
        } else if (field().kind().isNumber() && !operand.type().isFloating()) {
            int scale = operand.type() instanceof DorisType.Decimal decimal ? decimal.scale() : 0;
            return Condition.of(
                    value,
                    operator,
                    number(bound.text())
                            .setScale(scale, below ? RoundingMode.FLOOR : RoundingMode.CEILING)
                            .toPlainString());
        }
        return Condition.of(value, operator, literal(bound.text()));
    }

    /** Where the documents' times were read as local ones, so are the request's. */
    private DateStyle withUsualZone(DateStyle dates) {
        boolean local = dates.zone().isEmpty()
                && operand.type() instanceof DorisType.DateTime
                && operand.stored().startsWith("`");
        return local
                ? new DateStyle(
                        dates.format(),
                        Optional.of(out.root.table().sourceZone().normalized()))
                : dates;
    }

    /** The first moment of the date, or if it rounds up the first after it. */
    String time(WrittenDate date) {
        if (date.anchor().isEmpty()) {

            return TimeSql.relative(date, operand.zone());
        }
        ChronoUnit step = field().kind() == FieldKind.DATE_NANOS ? ChronoUnit.MICROS : ChronoUnit.MILLIS;
        Instant exact = date.at(Instant.EPOCH);
        Instant whole = exact.truncatedTo(step);
        boolean next = date.roundsUp() || (step == ChronoUnit.MICROS && whole.isBefore(exact));
        return TimeSql.literal(next ? whole.plus(1, step) : whole, operand.zone(), operand.type());
    }

    private Condition like(Query.Like like) {
        boolean normalized = isNormalized(like.pattern().regex());
        TermPattern pattern = normalized || like.ignoresCase() ? like.pattern().inLowerCase() : like.pattern();
        if (like.ignoresCase()
                && (StandardWords.hasCaseBeyondAscii(pattern.regex())
                        || pattern.regex().matches("(?s).*(?<!\\\\)\\[.*"))) {
            out.remark(QueryCode.QUERY_CASE_DIFFERS, field().path(), "case_insensitive");
        }
        return operand.any(value -> {
            String text = like.ignoresCase() && !normalized ? "lower(" + value + ")" : value;
            return pattern.like()
                    .map(plain -> Condition.of(text, "LIKE", Sql.literal(plain)))
                    .orElseGet(() -> Condition.of(text, "REGEXP", Sql.literal("^" + pattern.regex() + "\\z")));
        });
    }
}
