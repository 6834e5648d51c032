package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.HitParser;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the hits of one index must be asked for, so that their documents have all the values that it can give. */
public final class HitFields {
    /** An index's own format may print less than the index holds. */
    private static final String DATE_FORMAT = "strict_date_optional_time";

    private static final String USUAL_MOST_DOC_VALUES = "100";

    private static final String STORED = "_stored";

    /** For vectors, whose doc values many servers give only to a script. */
    private static final String SCRIPT = "_script";

    /** @param holder the field whose doc values are read, or else {@link #STORED} or {@link #SCRIPT} */
    private record Recovered(Field field, String holder) {
        boolean isDocValue() {
            return !holder.equals(STORED) && !holder.equals(SCRIPT);
        }

        String key() {
            return isDocValue() ? holder : field.path();
        }
    }

    private final String index;
    private final List<Recovered> recovered;

    /** Asking for vectors brings the embeddings of {@code semantic_text} too, which are not kept. */
    private final boolean shunsVectors;

    private HitFields(IndexMapping mapping, List<Recovered> recovered) {
        index = mapping.name();
        this.recovered = recovered;
        shunsVectors = mapping.allFields().anyMatch(field -> field.type().equals("semantic_text"))
                && mapping.allFields().noneMatch(field -> field.type().contains("vector"));
    }

    public static HitFields of(IndexMapping mapping) {
        Map<String, String> holders = mapping.recovered();
        return new HitFields(
                mapping,
                mapping.allFields()
                        .filter(field -> holders.containsKey(field.path()))
                        .map(field -> new Recovered(field, holders.getOrDefault(field.path(), STORED)))
                        .toList());
    }

    /** Notes in the mapping which of its pruned fields this server gives in another way, having tried them. */
    static IndexMapping recover(Cluster cluster, Source.Member member, Progress progress) throws MigrationException {
        IndexMapping mapping = member.mapping();
        List<Recovered> possible = mapping.prunedFields().stream()
                .filter(field -> !isNested(mapping.fields(), field))
                .flatMap(field -> holder(field).map(holder -> new Recovered(field, holder)).stream())
                .toList();
        int room =
                Integer.parseInt(mapping.settings().getOrDefault("max_docvalue_fields_search", USUAL_MOST_DOC_VALUES));
        Map<String, String> holders = new HashMap<>();
        for (Recovered one : given(cluster, member, possible, progress)) {
            if (!one.isDocValue() || room-- > 0) {
                holders.put(one.field.path(), one.holder);
            }
        }
        return holders.isEmpty() ? mapping : mapping.recovering(holders, HitFields::asRead);
    }

    private static boolean isNested(List<Field> fields, Field leaf) {
        return fields.stream()
                .anyMatch(field -> leaf.path().startsWith(field.path() + ".")
                        && (field.kind() == FieldKind.NESTED || isNested(field.children(), leaf)));
    }

    /** A stored field keeps the order and spelling of its values, except that a date is printed in its own format. */
    private static Optional<String> holder(Field field) {
        boolean stored = field.has("store", "true")
                && (field.kind().isScalar() || field.kind() == FieldKind.GEO_POINT)
                && field.kind() != FieldKind.DIGESTED
                && !(field.kind().isDate() && field.parameter("format").isPresent());
        if (stored || hasDocValues(field)) {
            return Optional.of(stored ? STORED : field.path());
        }
        return field.multiFields().stream()
                .filter(other -> field.kind().isString()
                        && other.type().equals("keyword")
                        && hasDocValues(other)
                        && other.parameter("normalizer").isEmpty())
                .map(Field::path)
                .findFirst();
    }

    private static boolean hasDocValues(Field field) {
        return !field.has("doc_values", "false")
                && field.parameter(Field.RUNTIME).isEmpty()
                && !Set.of("icu_collation_keyword", "rank_feature").contains(field.type())
                && switch (field.kind()) {
                    case TEXT, DIGESTED -> false;
                    case BINARY -> field.has("doc_values", "true");
                    case GEO_POINT, VECTOR -> true;
                    default -> field.kind().isScalar();
                };
    }

    /** Halves them until the server takes the search, since each version refuses other types. */
    private static List<Recovered> given(
            Cluster cluster, Source.Member member, List<Recovered> fields, Progress progress)
            throws MigrationException {
        if (fields.isEmpty()) {
            return fields;
        }
        Scope scope = Scope.of(member);
        ObjectNode search =
                Searches.object("query", scope.restrict(Searches.everything())).put("size", 1);
        try {
            Request request = Request.search(scope.names(), new HitFields(member.mapping(), fields).ask(search));
            if (cluster.ask(request, progress)
                    .at("/_shards/failures")
                    .valueStream()
                    .allMatch(HitFields::isOfAbsentShard)) {
                return fields;
            }
        } catch (ClusterException e) {
            if (e.status() != 500 && !Batches.isRefusal(e)) {
                throw e;
            }
        }
        if (fields.size() == 1) {
            Recovered refused = fields.get(0);
            boolean scriptable = refused.isDocValue() && refused.field.kind() == FieldKind.VECTOR;
            return scriptable
                    ? given(cluster, member, List.of(new Recovered(refused.field, SCRIPT)), progress)
                    : List.of();
        }
        List<Recovered> taken = new ArrayList<>();
        for (List<Recovered> half : Lists.slices(fields, (fields.size() + 1) / 2)) {
            taken.addAll(given(cluster, member, half, progress));
        }
        return taken;
    }

    private static boolean isOfAbsentShard(JsonNode failure) {
        return failure.at("/reason/type").asText().startsWith("no_shard_available");
    }

    private static Field asRead(Field field) {
        Map<String, String> parameters = new HashMap<>(field.parameters());
        parameters.computeIfPresent("format", (key, own) -> own + "||" + DATE_FORMAT);
        return new Field(field.path(), field.name(), field.type(), parameters, field.children(), field.multiFields());
    }

    /** Adds to a search that wants whole documents, and leaves any other alone. */
    public ObjectNode ask(ObjectNode search) {
        if (search.path("size").asInt(1) == 0 || search.has("_source") || search.has("stored_fields")) {
            return search;
        }
        for (Recovered one : recovered) {
            switch (one.holder) {
                case STORED -> search.withArrayProperty("stored_fields").add(one.key());
                case SCRIPT ->
                    search.withObjectProperty("script_fields")
                            .putObject(one.key())
                            .set("script", script(one.field));
                default -> search.withArrayProperty("docvalue_fields").add(docValue(one));
            }
        }
        if (shunsVectors) {
            search.put("_source", true);
        } else if (search.has("stored_fields") || search.has("script_fields")) {
            search.putObject("_source");
        }
        return search;
    }

    private static JsonNode docValue(Recovered one) {
        String format =
                switch (one.field.type()) {
                    case "date" -> DATE_FORMAT;
                    case "date_nanos" -> DATE_FORMAT + "_nanos";
                    case "knn_vector" -> "array";
                    default -> "";
                };
        return Json.tree(format.isEmpty() ? one.key() : Map.of("field", one.key(), "format", format));
    }

    private static JsonNode script(Field vector) {
        String getter = vector.type().equals("knn_vector") ? "value" : "vectorValue";
        return Json.tree(Map.of(
                "source",
                "doc[params.f].size() == 0 ? null : doc[params.f]." + getter,
                "params",
                Map.of("f", vector.path())));
    }

    /** Null if the sources are whole as they are. */
    static HitParser.@Nullable Completion completion(Collection<HitFields> asked) {
        Map<String, HitFields> byIndex = new HashMap<>();
        asked.stream()
                .filter(fields -> !fields.recovered.isEmpty())
                .forEach(fields -> byIndex.put(fields.index, fields));
        return byIndex.isEmpty()
                ? null
                : (document, values) -> {
                    HitFields own = byIndex.get(document.index());
                    return own == null ? document : own.complete(document, values);
                };
    }

    private Document complete(Document document, JsonNode values) throws IOException {
        JsonNode source = document.length() == 0
                ? Json.object()
                : Json.MAPPER.readTree(document.bytes(), document.offset(), document.length());
        if (!(source instanceof ObjectNode whole)) {
            return document;
        }
        for (Recovered one : recovered) {
            JsonNode found = values.path(one.key());
            // Elasticsearch 9 puts vectors back by itself.
            if (found.hasNonNull(0) && !holds(whole, one.field.path())) {
                whole.set(one.field.path(), asWritten(one.field, found));
            }
        }
        return document.with(document.index(), document.id(), Json.MAPPER.writeValueAsBytes(whole));
    }

    private static boolean holds(JsonNode node, String path) {
        return node.has(path)
                || (node.isArray() && node.valueStream().anyMatch(element -> holds(element, path)))
                || node.propertyStream()
                        .anyMatch(member -> path.startsWith(member.getKey() + ".")
                                && holds(
                                        member.getValue(),
                                        path.substring(member.getKey().length() + 1)));
    }

    /** One value without its list, and a float without the digits that widening it has added. */
    private static JsonNode asWritten(Field field, JsonNode values) {
        ArrayNode list = Json.MAPPER.createArrayNode();
        boolean narrow = field.type().equals("float") || field.type().equals("half_float");
        values.forEach(value -> list.add(narrow && value.isNumber() ? FloatNode.valueOf(value.floatValue()) : value));
        boolean flatVector = field.kind() == FieldKind.VECTOR && list.path(0).isNumber();
        return list.size() == 1 && !flatVector ? list.get(0) : list;
    }
}
