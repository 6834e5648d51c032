package io.es2doris.core.query.sql;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.document.DateReader;
import io.es2doris.core.document.IpAddress;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.dsl.DateStyle;
import io.es2doris.core.query.dsl.HitPage;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The columns that a page of hits returns, and the {@code _source} that is made of them again. */
final class SourceColumns {
    private static final Set<Content> META = Set.of(Content.Meta.ID, Content.Meta.INDEX, Content.Meta.ROUTING);

    private final TablePlan table;
    private final HitPage page;
    private final Predicate<String> included;
    private final Predicate<String> excluded;
    private final List<Column> columns;

    SourceColumns(TablePlan table, HitPage page) {
        this.table = table;
        this.page = page;
        included = Field.within(page.includes());
        excluded = Field.within(page.excludes());
        columns = Lists.filter(table.columns(), this::isWanted);
    }

    private boolean isWanted(Column column) {
        if (column.field().isPresent()) {
            return !column.part().isDerived() && mayHoldWanted(column.path());
        }
        return column.content() == Content.Meta.RESCUED ? !page.includes().isEmpty() : META.contains(column.content());
    }

    private boolean mayHoldWanted(String path) {
        Predicate<String> inside = pattern -> pattern.startsWith(path + ".")
                || (pattern.contains("*") && path.startsWith(pattern.substring(0, pattern.indexOf('*'))));
        return !excluded.test(path)
                && (included.test(path) || page.includes().stream().anyMatch(inside));
    }

    /** Doris prints an array of texts without escapes, unless it is JSON. */
    List<String> selected() {
        return Lists.map(columns, column -> {
            String name = Sql.name(column.name());
            return column.type() instanceof DorisType.Array array
                            && array.element().isString()
                    ? Select.as("CAST(" + name + " AS JSON)", name)
                    : name;
        });
    }

    ObjectNode hit(ResultRow row) {
        ObjectNode hit = Json.object().put("_index", table.source().newest().name());
        ObjectNode source = Json.object();
        for (Column column : columns) {
            row.text(Sql.name(column.name())).ifPresent(text -> {
                if (column.content() instanceof Content.Value value) {
                    put(source, value.documentPath(), value(column, value.field(), text));
                } else if (column.content() != Content.Meta.RESCUED && !text.isEmpty()) {
                    hit.put(column.name(), text);
                }
            });
        }
        row.text(Sql.name(Content.Meta.RESCUED.columnName()))
                .ifPresent(text -> parsed(text).forEachEntry((path, original) -> {
                    // Paths that Doris refuses as keys are together in one text.
                    JsonNode paths = path.equals("_source")
                            ? parsed(original.asText())
                            : Json.object().set(path, original);
                    paths.forEachEntry((own, value) -> put(source, own, value));
                }));
        keepWanted(source, "");
        return page.includes().isEmpty() ? hit : hit.set("_source", source);
    }

    private static void put(ObjectNode source, String path, JsonNode value) {
        int dot = path.indexOf('.');
        if (dot > 0
                && !source.path(path.substring(0, dot)).isArray()
                && !source.path(path.substring(0, dot)).isValueNode()) {
            put(source.withObjectProperty(path.substring(0, dot)), path.substring(dot + 1), value);
        } else if (!(value.isObject() && value.isEmpty())) {
            source.set(path, value);
        }
    }

    /** Returns whether anything is left. */
    private boolean keepWanted(JsonNode value, String path) {
        if (value.isEmpty() && !path.isEmpty()) {
            return included.test(path) && !excluded.test(path);
        } else if (value instanceof ObjectNode object) {
            object.properties()
                    .removeIf(member -> !keepWanted(
                            member.getValue(), path.isEmpty() ? member.getKey() : path + "." + member.getKey()));
        } else if (value instanceof ArrayNode list) {
            list.removeIf(element -> !keepWanted(element, path));
        }
        return !value.isEmpty();
    }

    private static JsonNode parsed(String text) {
        try {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
        } catch (IOException bareText) {
            return JsonNodeFactory.instance.textNode(text);
        }
    }

    private JsonNode value(Column column, Field field, String text) {
        DorisType type = column.type().scalar();
        boolean json = column.type() instanceof DorisType.Array
                || type.isDocument()
                || !(field.children().isEmpty() && (type.isString() || type.isTime() || type.isAddress()));
        return respelled(json ? parsed(text) : JsonNodeFactory.instance.textNode(text), field, type);
    }

    /** Times, addresses and booleans as a document would write them. */
    private JsonNode respelled(JsonNode value, Field field, DorisType type) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value.isArray()) {
            List<JsonNode> elements = value.valueStream().toList();
            return nodes.arrayNode().addAll(Lists.map(elements, element -> respelled(element, field, type)));
        } else if (value instanceof ObjectNode object) {
            field.children().stream()
                    .filter(child -> object.has(child.name()))
                    .forEach(child -> object.set(child.name(), respelled(object.path(child.name()), child, type)));
        } else if (value.isTextual() && type.isTime()) {
            String printed = DateStyle.USUAL.print(
                    TimeSql.read(value.asText(), type == DorisType.Plain.DATE ? ZoneOffset.UTC : table.zone()), field);
            return DateReader.alternatives(field).get(0).startsWith("epoch_")
                    ? parsed(printed)
                    : nodes.textNode(printed);
        } else if (value.isTextual() && type.isAddress()) {
            return nodes.textNode(String.valueOf(IpAddress.read(value.asText())));
        } else if (value.isInt() && field.kind() == FieldKind.BOOLEAN) {
            return nodes.booleanNode(value.asInt() != 0);
        }
        return value;
    }
}
