package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.Sql;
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
import java.time.ZoneId;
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
        return QueryCode.QUERY_VALUE_REFUSED.refusal(field().path(), text);
    }

    Condition test(Query.OfValue query) {
        if (query instanceof Query.AnyOf terms) {
            return anyOf(terms.values());
        } else if (query instanceof Query.Range range) {
            return range.lower().isEmpty() && range.upper().isEmpty() ? operand.exists() : range(range);
        } else if (query instanceof Query.Like like && field().kind().isString()) {
            return like(like);
        }
        throw QueryCode.QUERY_VALUE_REFUSED.refusalBecause(field().path(), "value.pattern", field().type());
    }

    /** For a bucket's key, to which a date is one moment and not all that it names. */
    Condition isAmong(Query.OfValue query, DateStyle dates) {
        return query instanceof Query.AnyOf terms && field().kind().isDate()
                ? Condition.in(operand.stored(), Lists.map(terms.values(), text -> literal(text, dates)))
                : test(query);
    }

    /** False only where it plainly asks for other values than this. */
    boolean mayMatch(Query.OfValue query, String literal) {
        return !(query instanceof Query.AnyOf terms)
                || field().kind().isDate()
                || terms.values().stream()
                        .anyMatch(term -> term.contains("/") || literal(term).equals(literal));
    }

    /** Holds for a row that the query tests against zero and that has -0.0, which to the index is below it. */
    Condition negativeZero(Query.OfValue query) {
        boolean zero = operand.type().isFloating() && query.values().stream().anyMatch(text -> text.matches("-?[0.]+"));
        return zero
                ? operand.any(value -> Condition.of("CAST(" + value + " AS STRING)", "=", "'-0'"))
                : Condition.FALSE;
    }

    private Condition anyOf(List<String> texts) {
        if (field().kind().isDate()) {
            return Condition.any(Lists.map(texts, text -> {
                out.countCondition();
                Optional<Query.Bound> first = Optional.of(new Query.Bound(text, true, false));
                Optional<Query.Bound> last = Optional.of(new Query.Bound(text, true, true));
                return range(new Query.Range(field().path(), first, last, DateStyle.USUAL));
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

    /** Whether it is a number with more digits than the field keeps. */
    boolean isRounded(String text) {
        if (!field().kind().isNumber()) {
            return false;
        }
        BigDecimal number = number(text);
        return operand.type().isFloating()
                ? operand.isSingle() && Numbers.toFloat(number) != Numbers.toDouble(number)
                : number.stripTrailingZeros().scale() > scale();
    }

    private int scale() {
        return operand.type() instanceof DorisType.Decimal decimal ? decimal.scale() : 0;
    }

    /** A bucket's key, as a request spells it. */
    String key(JsonNode written, DateStyle dates) {
        return field().kind().isDate() ? time(WrittenDate.ofKey(written, field(), dates)) : literal(written.asText());
    }

    String literal(String text) {
        return literal(text, DateStyle.USUAL);
    }

    /** A value of the field, as the index would hold it. */
    String literal(String text, DateStyle dates) {
        FieldKind kind = field().kind();
        if (kind.isDate()) {
            return time(WrittenDate.read(text, field(), dates, false));
        } else if (kind.isNumber()) {
            BigDecimal number = number(text);
            // A scaled_float rounds a half towards the greater number.
            RoundingMode half = number.signum() < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
            BigDecimal held = number.setScale(scale(), kind.isInteger() ? RoundingMode.DOWN : half);
            return operand.type().isFloating() ? floating(number) : held.toPlainString();
        } else if (kind == FieldKind.IP) {
            return address(IpAddress.read(text), text);
        } else if (kind != FieldKind.BOOLEAN) {
            if (text.contains("\0")) {
                out.borderline(field().path(), "edge.nul");
            }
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
                caseDiffers("case.normalizer", name);
            }
        });
        return normalizer.isPresent();
    }

    private void caseDiffers(String reason, Object... arguments) {
        out.remark(QueryCode.QUERY_CASE_DIFFERS.because(field().path(), reason, arguments));
    }

    private String address(@Nullable IpAddress address, String text) {
        boolean narrow = operand.type() == DorisType.Plain.IPV4;
        if (address == null) {
            throw unreadable(text);
        } else if (narrow && !address.isV4()) {
            throw Operands.otherColumn(field(), operand.type());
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
        field().way().parameter("normalizer").ifPresent(name -> caseDiffers("case.normalizer", name));
        Operand tested = field().kind().isDate() ? operand.plainly(false) : operand;
        return tested.any(value -> {
            Optional<Condition> from = range.lower().map(bound -> beyond(value, bound, true, range.dates()));
            Optional<Condition> to = range.upper().map(bound -> beyond(value, bound, false, range.dates()));
            return from.orElse(Condition.TRUE).and(to.orElse(Condition.TRUE));
        });
    }

    private Condition beyond(String value, Query.Bound bound, boolean lower, DateStyle dates) {
        String operator = (lower ? ">" : "<") + (bound.included() ? "=" : "");
        // Whether the bound itself belongs with the values below it.
        boolean below = lower != bound.included();
        if (field().kind().isDate()) {
            WrittenDate date = WrittenDate.read(bound.text(), field(), withUsualZone(dates), bound.roundsUp());
            return Condition.of(value, lower ? ">=" : "<", time(date));
        } else if (field().kind().isNumber() && !operand.type().isFloating()) {
            BigDecimal held = number(bound.text()).setScale(scale(), below ? RoundingMode.FLOOR : RoundingMode.CEILING);
            return Condition.of(value, operator, held.toPlainString());
        }
        return Condition.of(value, operator, literal(bound.text()));
    }

    /** Where the documents' times were read as local ones, so are the request's. */
    private DateStyle withUsualZone(DateStyle dates) {
        boolean local = dates.zone().isEmpty()
                && operand.type() instanceof DorisType.DateTime
                && operand.stored().startsWith("`");
        ZoneId zone = out.root.table().sourceZone().normalized();
        return local ? new DateStyle(dates.format(), Optional.of(zone)) : dates;
    }

    /** The first moment of the date, or if it rounds up the first after it. */
    private String time(WrittenDate date) {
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
        TermPattern pattern = normalized ? like.pattern().inLowerCase() : like.sought();
        if (like.ignoresCase()
                && (StandardWords.hasCaseBeyondAscii(pattern.regex())
                        || pattern.regex().matches("(?s).*(?<!\\\\)\\[.*"))) {
            caseDiffers("case.insensitive");
        }
        return operand.any(value -> {
            String text = like.ignoresCase() && !normalized ? "lower(" + value + ")" : value;
            return pattern.like()
                    .map(plain -> Condition.of(text, "LIKE", Sql.literal(plain)))
                    .orElseGet(() -> Condition.of(text, "REGEXP", Sql.literal("^" + pattern.regex() + "\\z")));
        });
    }
}
