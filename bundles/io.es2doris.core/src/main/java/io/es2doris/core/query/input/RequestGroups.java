package io.es2doris.core.query.input;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the requests of one text by their indices and shape. */
final class RequestGroups {
    static final int MAX_SHAPES = 10_000;

    final String origin;
    final List<Diagnostic> diagnostics = new ArrayList<>();

    private final Map<List<Object>, RequestGroup> groups = new LinkedHashMap<>();
    private final Map<List<Object>, Set<JsonNode>> seen = new HashMap<>();
    private final Set<String> shapes = new HashSet<>();

    RequestGroups(String origin) {
        this.origin = origin;
    }

    String nameOf(int line) {
        return origin + ":" + line;
    }

    void add(NamedRequest request) throws MigrationException {
        JsonNode body = Json.object();
        String shape;
        try {
            body = request.body().against(List.of());
            shape = RequestShape.of(body) + request.diagnostics();
        } catch (MigrationException unreadable) {
            // A log can have thousands of cut lines, and nothing tells them apart.
            shape = unreadable.is(InputCode.SLOW_LOG_CUT) ? "" : request.name();
        }
        if (shapes.add(shape) && shapes.size() > MAX_SHAPES) {
            throw InputCode.TOO_MANY_SHAPES.failure(origin, Texts.count(MAX_SHAPES));
        }
        List<Object> key = List.of(request.indices(), shape);
        Set<JsonNode> bodies = seen.computeIfAbsent(key, any -> new HashSet<>());
        boolean isNew = bodies.size() < RequestGroup.VARIANTS_KEPT && bodies.add(body);
        groups.merge(key, new RequestGroup(shape, isNew ? List.of(request) : List.of(), 1), RequestGroup::plus);
    }

    List<RequestGroup> all() {
        return List.copyOf(groups.values());
    }
}
