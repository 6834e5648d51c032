package io.es2doris.core.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.text.Json;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A mapping as a file defines it, before its components are resolved.
 *
 * @param stream the data stream that it backs, or empty
 * @param optional the components that may be missing
 */
record Definition(
        String name,
        Role role,
        JsonNode mappings,
        JsonNode settings,
        String stream,
        List<String> components,
        List<String> optional) {
    enum Role {
        INDEX,
        TEMPLATE,
        COMPONENT
    }

    private static final Pattern BACKING_INDEX =
            Pattern.compile("(?:partial-|restored-)?(?:shrink-\\w+-)?\\.ds-(.+?)(?:-\\d{4}\\.\\d\\d\\.\\d\\d)?-\\d{6}");

    /** From a create-index body, one index of a reply, or a template of any kind. */
    static Definition of(String name, JsonNode body) {
        JsonNode holder = body.path("template").isObject() ? body.path("template") : body;
        boolean template = body.has("index_patterns")
                || body.has("composed_of")
                || body.path("template").isTextual();
        Role role = template ? Role.TEMPLATE : body.has("template") ? Role.COMPONENT : Role.INDEX;
        Matcher backing = BACKING_INDEX.matcher(name);
        String stream = body.path("data_stream").isTextual()
                ? body.path("data_stream").asText()
                : backing.matches() ? backing.group(1) : "";
        List<String> components = Json.texts(body.path("composed_of"));
        List<String> optional = Json.texts(body.path("ignore_missing_component_templates"));
        return new Definition(
                name, role, holder.path("mappings"), holder.path("settings"), stream, components, optional);
    }

    static Definition ofMappings(String name, JsonNode mappings) {
        return of(name, Json.object().set("mappings", mappings));
    }

    /** This index, made from a template. */
    Definition over(Definition template) {
        JsonNode both = mappings.isEmpty() ? template.mappings : template.extendedBy(mappings).mappings;
        JsonNode allSettings = MappingBody.merge(template.settings, settings);
        return new Definition(name, role, both, allSettings, stream, template.components, template.optional);
    }

    Definition withSettings(JsonNode more) {
        return new Definition(name, role, mappings, MappingBody.merge(settings, more), stream, components, optional);
    }

    /** With a put-mapping body laid over it. */
    Definition extendedBy(JsonNode more) {
        JsonNode alike = more;
        if (MappingBody.isTyped(mappings) && !MappingBody.isTyped(more)) {
            alike = Json.object().set(mappings.fieldNames().next(), more);
        } else if (MappingBody.isRoot(mappings) && MappingBody.isTyped(more)) {
            alike = more.elements().next();
        }
        return new Definition(name, role, MappingBody.merge(mappings, alike), settings, stream, components, optional);
    }
}
