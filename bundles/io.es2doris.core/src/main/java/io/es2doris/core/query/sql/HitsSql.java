package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.query.dsl.HitPage;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.WrittenDate;
import io.es2doris.core.text.Lists;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The statement for a page of hits: of the whole request, or of each bucket. */
final class HitsSql {
    /** What a sort value says where the document has none. */
    private static final Set<String> NO_VALUE =
            Set.of("Infinity", "-Infinity", String.valueOf(Long.MAX_VALUE), String.valueOf(Long.MIN_VALUE));

    /** @param operand none for an order that only Lucene knows, or an unmapped field */
    private record Sorted(HitPage.Sort sort, Optional<Operand> operand, SortKey key, String name) {}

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
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusal(scope.path(), "nested / top_hits");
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
                .where(skipped == 0 ? Condition.TRUE : Condition.of(position, ">", String.valueOf(skipped)))
                .where(Condition.of(position, "<=", String.valueOf(skipped + count)));
    }

    private Sorted sorted(HitPage.Sort sort) {
        if (sort.isInternal()) {
            boolean matters = sort.field().equals("_score") || !page.after().isEmpty();
            out.remark(matters ? QueryCode.QUERY_RELEVANCE : QueryCode.QUERY_UNRANKED, sort.field());
        }
        Optional<Operand> found =
                sort.isInternal() ? Optional.empty() : new Operands(out, level.scope()).ofValues(sort.field());
        if (found.isEmpty()) {
            return new Sorted(sort, found, SortKey.of("NULL", false), "");
        }
        Operand operand = found.get();
        if (!sort.missing().matches("_last|_first")) {
            operand = operand.orElse(new ValueSql(out, operand).literal(sort.missing()));
        }
        if (operand.many()
                && !sort.mode().matches("min|max")
                && (!operand.field().kind().isNumber() || sort.mode().equals("avg"))) {
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusal(sort.field(), "mode: " + sort.mode());
        }
        String value = operand.many() && sort.mode().equals("sum")
                ? "array_sum(" + operand.values() + ")"
                : operand.extreme(sort.mode().equals("max"));
        String name = source.selected().contains(value) ? value : out.name(sort.field() + "_order");
        return new Sorted(
                sort,
                Optional.of(operand),
                new SortKey(value, sort.descending(), sort.missing().equals("_first")),
                name);
    }

    private Optional<String> after(Sorted key) {
        JsonNode value = page.after().get(sorted.indexOf(key));
        Operand operand = key.operand.orElseThrow();
        FieldKind kind = operand.field().kind();
        ValueSql values = new ValueSql(out, operand);
        if (value.isNull() || (!kind.isString() && NO_VALUE.contains(value.asText())) || value.equals(absent(key))) {
            return Optional.empty();
        } else if (kind.isDate() && value.isIntegralNumber()) {
            Instant time = Instant.EPOCH.plus(
                    value.asLong(), kind == FieldKind.DATE_NANOS ? ChronoUnit.NANOS : ChronoUnit.MILLIS);
            return Optional.of(TimeSql.literal(time, operand.zone(), operand.type()));
        } else if (kind.isDate()) {
            return Optional.of(values.time(WrittenDate.read(value.asText(), operand.field(), key.sort.dates(), false)));
        }
        return Optional.of(
                values.literal(kind == FieldKind.BOOLEAN ? String.valueOf(value.asBoolean()) : value.asText()));
    }

    private static JsonNode absent(Sorted key) {
        FieldKind kind = key.operand.map(operand -> operand.field().kind()).orElse(FieldKind.KEYWORD);
        boolean greatest = key.key.descending() == key.key.nullsFirst();
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (kind.isString() || kind == FieldKind.IP) {
            return nodes.nullNode();
        } else if (kind.isNumber() && !kind.isInteger()) {
            return nodes.textNode(greatest ? "Infinity" : "-Infinity");
        }
        return nodes.numberNode(greatest ? Long.MAX_VALUE : Long.MIN_VALUE);
    }

    private static JsonNode sortValue(Sorted key, Operand operand, String printed) {
        if (!operand.type().isTime()) {
            return operand.json(printed);
        }
        Instant time = TimeSql.read(printed, operand.zone());
        if (key.sort.dates().format().isPresent()) {
            return JsonNodeFactory.instance.textNode(
                    key.sort.dates().print(time, operand.field().way()));
        }
        return JsonNodeFactory.instance.numberNode(
                operand.field().kind() == FieldKind.DATE_NANOS
                        ? ChronoUnit.NANOS.between(Instant.EPOCH, time)
                        : time.toEpochMilli());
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
                for (Sorted key : sorted) {
                    hit.withArrayProperty("sort")
                            .add(key.operand
                                    .flatMap(operand ->
                                            found.text(key.name).map(printed -> sortValue(key, operand, printed)))
                                    .orElseGet(() -> absent(key)));
                }
                list.add(hit);
            }
        };
    }
}
