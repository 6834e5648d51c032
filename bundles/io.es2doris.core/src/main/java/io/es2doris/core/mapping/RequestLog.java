package io.es2doris.core.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Replays the requests of one text, as far as they define indices and templates. */
final class RequestLog {
    private static final Set<String> TEMPLATE_APIS = Set.of("_template", "_index_template", "_component_template");
    private static final Pattern COMMENT = Pattern.compile("(?m)^[ \\t]*+(?:#|//).*");

    /** Perhaps after prose, but not at a variable in that. */
    private static final Pattern BODY_START = Pattern.compile("(?m)^[ \\t]*+\\{(?!\\{|\\w+})|\\{\\s*+\"");

    private static final Pattern MAPPING = Pattern.compile(
            "[\"']?\\bmappings[\"']?\\s*+:\\s*+\\{|\"properties\"\\s*+:\\s*+\\{\\s*+\"[^\"]*+\"\\s*+:\\s*+\\{");
    private static final int LINES_SHOWN = 10;

    private final MappingFile file;
    private final List<Definition> definitions;
    /** Where in {@link #definitions} each index stands that a request made, and none has deleted since. */
    private final Map<String, Integer> created = new LinkedHashMap<>();

    private final Map<String, Integer> deleted = new HashMap<>();
    private final List<Template> templates = new ArrayList<>();

    /** The lines of requests without a body, by the name that a later one may yet define. */
    private final Map<String, Integer> bodiless = new LinkedHashMap<>();

    private final List<String> otherLines = new ArrayList<>();
    private final StringBuilder used = new StringBuilder();

    private record Template(Predicate<String> patterns, boolean composable, int rank, Definition definition) {}

    RequestLog(MappingFile file) {
        this.file = file;
        definitions = file.definitions;
    }

    void add(ConsoleRequest request) throws MigrationException {
        int end = replay(request);
        // Whatever kept a mapping from being read, a request that was not recognised or a second body, it is told.
        Matcher unread = MAPPING.matcher(withoutComments(request.text()))
                .region(end, request.text().length());
        if (unread.find()) {
            file.diagnostics.add(MappingCode.MAPPING_PASSED_OVER.at(file.origin, lineAt(request, unread.start())));
        }
    }

    void finish() {
        bodiless.forEach((name, line) -> file.diagnostics.add(
                MappingCode.REQUEST_WITHOUT_BODY.at(file.origin, line, ConsoleRequest.name(name))));
        if (!otherLines.isEmpty()) {
            file.diagnostics.add(MappingCode.REQUESTS_PASSED_OVER.at(file.origin, Texts.list(otherLines, LINES_SHOWN)));
        }
    }

    /** The requests that had an effect, as console text. */
    String used() {
        return used.toString();
    }

    private static String withoutComments(String text) {
        return COMMENT.matcher(text)
                .replaceAll(comment -> " ".repeat(comment.group().length()));
    }

    private static int lineAt(ConsoleRequest request, int offset) {
        return request.line() + new LineCounter(request.text()).at(offset) - 1;
    }

    /** Returns how much of its text was read. */
    private int replay(ConsoleRequest request) throws MigrationException {
        List<String> steps = request.steps();
        int api = IntStream.range(0, steps.size())
                .filter(step -> steps.get(step).startsWith("_"))
                .findFirst()
                .orElse(-1);
        String apiName = api < 0 ? "" : steps.get(api);
        boolean template = TEMPLATE_APIS.contains(apiName) && steps.size() <= api + 2;
        boolean mapping = apiName.equals("_mapping") || apiName.equals("_mappings");
        // Two steps are a proxy's prefix and an index, or an index and a type of documents.
        boolean index = api < 0
                && (steps.size() == 1 || (steps.size() == 2 && request.method().equals("PUT")));
        if (!(template || mapping || index) || request.method().equals("HEAD")) {
            return passOver(request);
        }
        String last = steps.get(steps.size() - 1);
        String name = mapping ? steps.get(0) : last;
        String line = request.firstLine() + "\n";
        if (request.method().equals("DELETE")) {
            Optional.ofNullable(created.remove(last)).ifPresent(place -> deleted.put(last, place));
            used.append(line);
            return 0;
        }
        boolean reply = request.method().equals("GET");
        if (!reply && request.text().stripLeading().startsWith("@")) {
            String named = Texts.firstLine(request.text().strip());
            file.diagnostics.add(MappingCode.BODY_IN_FILE.at(file.origin, request.line(), named));
            return 0;
        }
        Optional<Json.First> found = body(request);
        if (found.isEmpty() && reply) {
            return passOver(request);
        } else if (found.isEmpty()) {
            if (!created.containsKey(name) || !index) {
                bodiless.putIfAbsent(name, request.line());
            }
            return 0;
        }
        JsonNode body = found.get().value();
        used.append(line).append(body).append('\n');
        bodiless.remove(name);
        if (reply) {
            file.addValue(file.ownName, body);
        } else if (mapping) {
            putMapping(steps, api, body);
        } else if (template) {
            putTemplate(named(last), apiName, body);
        } else {
            create(last, Definition.of(named(last), body));
        }
        return found.get().end();
    }

    private int passOver(ConsoleRequest request) {
        if (!request.method().isEmpty()) {
            otherLines.add(String.valueOf(request.line()));
        }
        return 0;
    }

    private Optional<Json.First> body(ConsoleRequest request) throws MigrationException {
        Matcher start = BODY_START.matcher(withoutComments(request.text()));
        boolean atOnce = MappingFile.startsAsJson(request.text())
                && !request.text().stripLeading().startsWith("{{");
        if (!atOnce && !start.find()) {
            return Optional.empty();
        }
        int from = atOnce ? 0 : start.start();
        Json.First first = file.firstValue(request.text().substring(from), lineAt(request, from));
        return Optional.of(new Json.First(first.value(), from + first.end()))
                .filter(body -> body.value().isContainerNode() && !body.value().has("acknowledged"));
    }

    private String named(String step) {
        return FileCatalog.withoutVariables(file.origin, step, file.diagnostics::add);
    }

    private void putTemplate(String name, String api, JsonNode body) {
        Definition definition = Definition.of(name, body);
        definitions.add(definition);
        List<String> patterns =
                Json.texts(body.has("index_patterns") ? body.path("index_patterns") : body.path("template"));
        int rank = body.path("priority").asInt(body.path("order").asInt());
        Predicate<String> matches = Glob.anyOf(Lists.map(patterns, ConsoleRequest::alike));
        templates.add(new Template(matches, api.equals("_index_template"), rank, definition));
    }

    /** An index starts from the best composable template that matches it, else from every legacy one in order. */
    private void create(String step, Definition own) {
        List<Template> matching = templates.stream()
                .filter(template -> template.patterns.test(step))
                .sorted(Comparator.comparingInt(Template::rank).reversed())
                .toList();
        List<Template> composable = Lists.filter(matching, Template::composable);
        Definition definition = own;
        for (Template template : composable.isEmpty() ? matching : composable.subList(0, 1)) {
            definition = definition.over(template.definition);
        }
        Integer replaced = deleted.remove(step);
        if (replaced == null) {
            definitions.add(definition);
        } else {
            definitions.set(replaced, definition);
        }
        created.put(step, replaced == null ? definitions.size() - 1 : replaced);
    }

    private void putMapping(List<String> steps, int api, JsonNode written) {
        Optional<String> type = IntStream.range(1, steps.size())
                .filter(step -> step != api)
                .mapToObj(steps::get)
                .findFirst();
        JsonNode body = type.isPresent() && !MappingBody.isTyped(written)
                ? Json.object().set(type.get(), written)
                : written;
        for (String pattern : (api == 0 ? file.ownName : steps.get(0)).split(",", -1)) {
            Glob glob = new Glob(pattern);
            List<Integer> places = glob.isLiteral()
                    ? Stream.ofNullable(created.get(pattern)).toList()
                    : Lists.map(Lists.filter(created.keySet(), glob::matches), created::get);
            if (places.isEmpty()) {
                String step = pattern.replaceAll("[-_.]?\\*", "");
                create(step, Definition.ofMappings(named(step), body));
            }
            places.forEach(
                    place -> definitions.set(place, definitions.get(place).extendedBy(body)));
        }
    }
}
