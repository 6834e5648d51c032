package io.es2doris.core.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.text.YamlText;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The definitions in one file or pasted text: JSON, YAML, console requests or curl commands. */
final class MappingFile {
    private static final Pattern JSON_START =
            Pattern.compile("(?s)(?:\\s++|(?://|#)[^\\n]*+|/\\*.*?\\*/)*+(?:[{\"]|\\[\\s*+[{\"\\]])");
    private static final Pattern ENDING = Pattern.compile("(?i)(?<=.)(\\.mapping)?\\.[a-z]\\w{0,6}(\\.gz)?$");
    final String origin;
    final String ownName;
    final List<Definition> definitions = new ArrayList<>();
    final List<Diagnostic> diagnostics = new ArrayList<>();

    private final RequestLog log;

    private MappingFile(String origin, String ownName) {
        this.origin = origin;
        this.ownName = ownName;
        log = new RequestLog(this);
    }

    /** With the settings that elasticdump wrote beside it. */
    static MappingFile read(Path path, Charset encoding) throws MigrationException {
        MappingFile file = parse(path.toString(), stem(path), TextFiles.read(path, encoding));
        for (Path beside : DumpNames.settingsBeside(path)) {
            JsonNode written = Json.read(beside.toString(), TextFiles.read(beside, encoding));
            JsonNode byIndex = written.isTextual() ? Json.read(beside.toString(), written.asText()) : written;
            file.definitions.replaceAll(definition ->
                    definition.withSettings(byIndex.path(definition.name()).path("settings")));
        }
        return file;
    }

    static String stem(Path path) {
        return ENDING.matcher(String.valueOf(path.getFileName())).replaceFirst("");
    }

    static MappingFile parse(String origin, String ownName, String written) throws MigrationException {
        String text = ConsoleRequest.withoutPasteMarks(written);
        if (text.isBlank()) {
            throw MappingCode.EMPTY_INPUT.failure(origin);
        }
        MappingFile file = new MappingFile(origin, ownName);
        List<ConsoleRequest> requests = startsAsJson(text) ? List.of() : ConsoleRequest.allIn(origin, text);
        if (!requests.isEmpty()) {
            for (ConsoleRequest request : requests) {
                file.log.add(request);
            }
        } else if (origin.endsWith(".yaml") || origin.endsWith(".yml")) {
            file.addValue(ownName, Json.tree(YamlText.read(origin, text)));
        } else if (!text.stripLeading().startsWith("<")) {
            file.addValues(ownName, text);
        }
        file.log.finish();
        if (file.definitions.isEmpty()) {
            throw (requests.isEmpty() ? MappingCode.NOT_A_MAPPING : MappingCode.NO_MAPPING_REQUEST).failure(origin);
        }
        return file;
    }

    static boolean startsAsJson(String text) {
        return JSON_START.matcher(text).lookingAt();
    }

    /** Pasted JSON as it is; of anything else, the requests that define something. */
    static String definitionsIn(String text) throws MigrationException {
        return startsAsJson(ConsoleRequest.withoutPasteMarks(text))
                ? text
                : parse("", "mapping", text).log.used();
    }

    Json.First firstValue(String text, int firstLine) throws MigrationException {
        return Json.readFirst(origin, text, firstLine, this::reportRepeated);
    }

    private void reportRepeated(String key) {
        diagnostics.add(MappingCode.KEY_REPEATED.at(key, origin));
    }

    private void addValues(String name, String json) throws MigrationException {
        for (JsonNode value : Json.readAll(origin, json, 1, this::reportRepeated)) {
            addValue(name, value);
        }
    }

    void addValue(String name, JsonNode value) throws MigrationException {
        if (value.isTextual() && value.asText().stripLeading().startsWith("{")) {
            // elasticdump writes templates as a string that holds JSON.
            addValues(name, value.asText());
        } else if (value.isArray()) {
            for (JsonNode item : value) {
                addValue(name, item);
            }
        } else if (value.path("method").isTextual() && value.path("path").isTextual()) {
            String method = value.path("method").asText().toUpperCase(Locale.ROOT);
            log.add(new ConsoleRequest(
                    method, value.path("path").asText(), value.path("body").toString(), 1));
        } else if (value.has("error") && value.path("status").isNumber()) {
            JsonNode error = value.path("error");
            throw MappingCode.ERROR_REPLY.failure(origin, error.path("reason").asText(error.asText()));
        } else if (!definitions.addAll(JsonShapes.find(name, value))
                && !value.isEmpty()
                && !value.has("acknowledged")) {
            Diagnostic passedOver = MappingCode.VALUE_PASSED_OVER.at(origin);
            if (!diagnostics.contains(passedOver)) {
                diagnostics.add(passedOver);
            }
        }
    }
}
