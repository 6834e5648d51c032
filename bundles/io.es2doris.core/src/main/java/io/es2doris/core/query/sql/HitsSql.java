package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.query.dsl.DateStyle;
import io.es2doris.core.query.dsl.HitPage;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** The statement for a page of hits: of the whole request, or of each bucket. */
final class HitsSql {

    /** @param operand none for an order that only Lucene knows, or an unmapped field */
    private record Sorted(HitPage.Sort sort, Optional<Operand> operand, SortKey key, String name) {
        FieldKind kind() {
            return operand.map(own -> own.field().kind()).orElse(FieldKind.KEYWORD);
        }

        /** The sort value of a document that has none. */
        JsonNode absent() {
            if (kind().isString() || kind() == FieldKind.IP) {
                return NullNode.getInstance();
            } else if (kind().isNumber() && !kind().isInteger()) {
                return Json.tree(key.isNullGreatest() ? "Infinity" : "-Infinity");
            }
            return Json.tree(key.isNullGreatest() ? Long.MAX_VALUE : Long.MIN_VALUE);
        }

        /** Whether it is what newer servers, which sort the smaller integers in 32 bits, give for no value. */
        boolean isLastInt(JsonNode value) {
            int last = key.isNullGreatest() ? Integer.MAX_VALUE : Integer.MIN_VALUE;
            return kind().compareTo(FieldKind.INTEGER) <= 0 && value.asLong() == last;
        }
    }

    private final Rendering out;
    private final Level level;
    private final HitPage page;
    private final SourceColumns source;
    private final List<Sorted> sorted;
    private final Select select;

    /** @param otherwise the order where the page asks for none */
    HitsSql(Rendering out, Level level, HitPage page, List<String> otherwise) {
        this.out = out;
        this.level = level;
        this.page = page;
        RowScope scope = level.scope();
        if (!scope.path().isEmpty()) {
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(scope.path(), "clause.inNested", "top_hits");
        }
        source = new SourceColumns(scope.table(), page);
        sorted = Lists.map(page.sort(), this::sorted);
        List<Sorted> known = Lists.filter(sorted, one -> one.operand.isPresent());
        Select hits = level.documents().columns(source.selected());
        known.stream()
                .filter(one -> !source.selected().contains(one.name))
                .forEach(one -> hits.column(one.key.value(), one.name));
        if (!page.after().isEmpty()) {
            hits.where(SortKey.after(Lists.map(known, Sorted::key), Lists.map(known, this::after)));
        }
        // The identity breaks ties, so that pages neither repeat nor skip a row.
        List<String> identity = Lists.map(scope.identity(), Sql::name);
        List<String> order =
                Lists.concat(page.sort().isEmpty() ? otherwise : Lists.map(known, one -> one.key.sql()), identity);
        List<String> named = Lists.concat(
                Lists.map(known, one -> new SortKey(one.name, one.key.descending(), one.key.nullsFirst()).sql()),
                Lists.filter(identity, source.selected()::contains));
        if (page.collapse().isPresent()) {
            String group = new Operands(out, scope)
                    .ofValues(page.collapse().get())
                    .map(operand -> operand.extreme(false))
                    .orElse("NULL");
            select = numbered(hits, List.of(group), order, 0, 1).orderBy(named).limit(page.from(), page.size());
        } else if (level.keys().isEmpty()) {
            select = hits.orderBy(page.sort().isEmpty() ? order : named).limit(page.from(), page.size());
        } else {
            select = numbered(hits, Lists.map(level.keys(), Level.Key::value), order, page.from(), page.size())
                    .orderBy(Lists.concat(level.names(), named));
        }
    }

    private Select numbered(Select hits, List<String> groups, List<String> order, int skipped, int count) {
        String position = out.name("position");
        return hits.column("ROW_NUMBER() " + Select.over(groups, order, ""), position)
                .named(out.name("hits"))
                .select()
                .whereWithin(position, skipped, count);
    }

    private Sorted sorted(HitPage.Sort sort) {
        if (sort.isInternal()) {
            boolean matters = sort.field().equals("_score") || !page.after().isEmpty();
            out.remark((matters ? QueryCode.QUERY_RELEVANCE : QueryCode.QUERY_UNRANKED).at(sort.field()));
        }
        Optional<Operand> found =
                sort.isInternal() ? Optional.empty() : new Operands(out, level.scope()).ofValues(sort.field());
        if (found.isEmpty()) {
            return new Sorted(sort, found, SortKey.of("NULL", false), "");
        }
        Operand operand = found.get();
        if (!sort.missing().matches("_last|_first")) {
            Object missing =
                    sort.missing().matches("-?\\d{1,18}") && operand.type().isTime()
                            ? Long.valueOf(sort.missing())
                            : sort.missing();
            operand = operand.orElse(literal(operand, sort, Json.tree(missing)));
        }
        if (operand.many()
                && !sort.mode().matches("min|max")
                && (!operand.field().kind().isNumber() || sort.mode().equals("avg"))) {
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(sort.field(), "clause.mode", sort.mode());
        }
        String value = operand.many() && sort.mode().equals("sum")
                ? "array_sum(" + operand.values() + ")"
                : operand.extreme(sort.mode().equals("max"));
        String name = source.selected().contains(value) ? value : out.name(sort.field() + "_order");
        SortKey key = new SortKey(value, sort.descending(), sort.missing().equals("_first"));
        return new Sorted(sort, Optional.of(operand), key, name);
    }

    private Optional<String> after(Sorted key) {
        JsonNode value = page.after().get(sorted.indexOf(key));
        if (key.isLastInt(value)) {
            out.borderline(key.sort.field(), "edge.lastInt", value.asLong());
        }
        boolean absent = value.isNull()
                || key.isLastInt(value)
                || value.asText().equals(key.absent().asText(null));
        return key.operand.filter(any -> !absent).map(operand -> literal(operand, key.sort, value));
    }

    /** Among sort values, a number is a time as the index counts it, whatever the field's format. */
    private String literal(Operand operand, HitPage.Sort sort, JsonNode value) {
        if (operand.type().isTime() && value.isIntegralNumber()) {
            return TimeSql.literal(Instant.EPOCH.plus(value.asLong(), unit(operand)), operand.zone(), operand.type());
        }
        String text = operand.type() == DorisType.Plain.BOOLEAN ? String.valueOf(value.asBoolean()) : value.asText();
        return new ValueSql(out, operand).literal(text, sort.dates());
    }

    private static ChronoUnit unit(Operand time) {
        return time.field().kind() == FieldKind.DATE_NANOS ? ChronoUnit.NANOS : ChronoUnit.MILLIS;
    }

    private static JsonNode sortValue(Sorted key, ResultRow row) {
        Optional<String> printed = key.operand.flatMap(any -> row.text(key.name));
        if (printed.isEmpty()) {
            return key.absent();
        }
        Operand operand = key.operand.orElseThrow();
        if (!operand.type().isTime()) {
            return operand.json(printed.get());
        }
        Instant time = TimeSql.read(printed.get(), operand.zone());
        DateStyle dates = key.sort.dates();
        return Json.tree(
                dates.format().isPresent()
                        ? dates.print(time, operand.field().way())
                        : unit(operand).between(Instant.EPOCH, time));
    }

    Select select() {
        return select;
    }

    /** @param total the column that counts all the hits; none to leave that out */
    ReplyPart reply(Optional<String> total) {
        return (bucket, row, results) -> {
            ObjectNode hits = bucket.putObject("hits");
            total.ifPresent(column ->
                    hits.putObject("total").put("value", row.count(column)).put("relation", "eq"));
            ArrayNode list = hits.putNull("max_score").putArray("hits");
            for (ResultRow found : results.of(select, level.names(), row)) {
                ObjectNode hit = source.hit(found).putNull("_score");
                sorted.forEach(key -> hit.withArrayProperty("sort").add(sortValue(key, found)));
                list.add(hit);
            }
        };
    }
}
