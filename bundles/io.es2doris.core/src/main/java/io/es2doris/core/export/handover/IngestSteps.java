package io.es2doris.core.export.handover;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.export.format.DateFormats;
import io.es2doris.core.export.format.DateSql;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.Expressions;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The ingest processors that a load can stand in for. Doris gets an event after the shipper, so those are the simple
 * ones at the end of a pipeline; all up to the last other one must move into the shipper.
 */
final class IngestSteps {
    /** A field's text, asked for only if a column needs it; and how to read it, if a processor made a date of it. */
    record Value(Supplier<String> text, Optional<DateSql> dates) {
        static Value of(String expression) {
            return new Value(() -> expression, Optional.empty());
        }

        Value or(Value other) {
            return new Value(() -> Expressions.firstOf(List.of(text.get(), other.text.get())), dates);
        }
    }

    private static final Map<String, String> FUNCTIONS =
            Map.of("lowercase", "lower", "uppercase", "upper", "trim", "trim", "convert", "");
    private static final Map<String, String> DATE_NAMES =
            Map.of("UNIX", DateFormats.EPOCH_SECOND, "UNIX_MS", DateFormats.EPOCH_MILLIS);
    private static final Pattern REFERENCE = Pattern.compile("\\{\\{\\{?\\s*([\\w.@-]+)\\s*}?}}");
    private static final String NOW = "_ingest.timestamp";
    private static final Value CLOCK = new Value(
            () -> "CAST(now(6) AS STRING)", Optional.of(new DateSql(List.of(DateFormats.ISO), ZoneOffset.UTC)));

    private final EventFields event;
    private final Map<String, Value> written = new TreeMap<>();

    /** @param processors in order, each an object with its type as the only key */
    IngestSteps(TablePlan table, EventFields event, List<JsonNode> processors, ExportFindings findings) {
        this.event = event;
        int first = processors.size();
        Set<String> paths = new HashSet<>(Lists.map(table.columns(), Column::path));
        while (first > 0 && isSimple(processors.get(first - 1), table, paths)) {
            first--;
        }
        processors.subList(first, processors.size()).forEach(this::apply);
        if (first > 0) {
            List<String> left = Lists.map(processors.subList(0, first), IngestSteps::describe);
            findings.lose(ExportCode.FEED_LACKS_PROCESSORS.at(table.name(), String.join(", ", left)));
        }
    }

    Value value(String path) {
        return written.getOrDefault(path, new Value(() -> event.text(path), Optional.empty()));
    }

    /** The paths whose values in an event the processors have used up or replaced. */
    Set<String> consumed() {
        return written.keySet();
    }

    private static String type(JsonNode processor) {
        return String.join("", Json.keys(processor));
    }

    private static String describe(JsonNode processor) {
        JsonNode step = processor.path(type(processor));
        String subject = String.join(" ", Json.texts(step.path(step.has("name") ? "name" : "field")));
        return type(processor) + (subject.isEmpty() ? "" : "(" + subject + ")");
    }

    private static String target(String type, JsonNode step) {
        return step.path("target_field")
                .asText(type.equals("date") ? "@timestamp" : step.path("field").asText());
    }

    /** @param paths those of the columns and of the later processors, to which this one's are added */
    private static boolean isSimple(JsonNode processor, TablePlan table, Set<String> paths) {
        String type = type(processor);
        JsonNode step = processor.path(type);
        List<String> fields = Json.texts(step.path("field"));
        List<String> changed = type.equals("remove")
                ? fields
                : Lists.concat(type.equals("rename") ? fields : List.of(), List.of(target(type, step)));
        boolean known =
                switch (type) {
                    case "rename", "remove" -> true;
                    case "set" ->
                        step.has("copy_from")
                                || (step.path("value").isValueNode()
                                        && (reference(step).isPresent()
                                                || !step.path("value").asText().contains("{{")));
                    case "date" ->
                        dates(step)
                                        .filter(dates -> dates.unreadable().isEmpty())
                                        .isPresent()
                                && table.columns().stream()
                                        .allMatch(column -> column.type().isTime() || !changed.contains(column.path()));
                    default -> FUNCTIONS.containsKey(type);
                };
        // An expression gives a whole value, and cannot change a part of an object.
        boolean whole = changed.stream()
                .noneMatch(path -> paths.stream().anyMatch(other -> !other.equals(path) && Field.overlap(path, other)));
        List<String> touched = Lists.concat(
                Lists.concat(fields, changed), reference(step).stream().toList());
        paths.addAll(touched);
        return known
                && whole
                && !step.has("if")
                && !fields.isEmpty()
                && touched.stream()
                        .allMatch(path -> EventFields.isReadable(path)
                                && !path.contains("{{")
                                && (!path.startsWith("_i") || path.equals(NOW)));
    }

    /** The field that a {@code set} copies. */
    private static Optional<String> reference(JsonNode step) {
        Matcher template = REFERENCE.matcher(step.path("value").asText());
        return template.matches()
                ? Optional.of(template.group(1))
                : Json.texts(step.path("copy_from")).stream().findFirst();
    }

    private static Optional<DateSql> dates(JsonNode step) {
        List<String> formats =
                Lists.map(Json.texts(step.path("formats")), format -> DATE_NAMES.getOrDefault(format, format));
        return TableKeys.TIME_ZONE
                .form()
                .reader()
                .apply(List.of(step.path("timezone").asText("Z")))
                .filter(zone -> step.path("locale").asText("en").matches("(?i)en.*|root"))
                .map(zone -> new DateSql(DateFormats.of(formats), zone));
    }

    private void apply(JsonNode processor) {
        String type = type(processor);
        JsonNode step = processor.path(type);
        String target = target(type, step);
        Value source = value(step.path("field").asText());
        switch (type) {
            case "remove" -> {}
            case "rename" -> written.put(target, source.or(value(target)));
            case "date" -> written.put(target, new Value(source.text, dates(step)));
            case "set" -> {
                Value given = reference(step)
                        .map(path -> path.equals(NOW) ? CLOCK : value(path))
                        .orElse(Value.of(Sql.literal(step.path("value").asText())));
                written.put(target, step.path("override").asBoolean(true) ? given : source.or(given));
            }
            default ->
                written.put(
                        target, new Value(() -> FUNCTIONS.get(type) + "(" + source.text.get() + ")", Optional.empty()));
        }
        if (type.equals("remove") || type.equals("rename")) {
            Json.texts(step.path("field")).forEach(path -> written.put(path, Value.of("CAST(NULL AS STRING)")));
        }
    }
}
