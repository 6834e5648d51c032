package io.es2doris.core.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** YAML as maps, lists and strings. Scalars stay as typed, so that a password 0123 or a version 2.10 is not changed. */
public final class YamlText {
    public static final int MAX_CHARACTERS = 16 << 20;
    public static final int MAX_DEPTH = 50;

    private static final String REPEATED = "found duplicate key ";

    private YamlText() {}

    /** A file named .json is read as JSON, whose comments and tabs YAML does not take. */
    public static @Nullable Object read(String name, String text) throws MigrationException {
        if (name.endsWith(".json")) {
            return plain(Json.read(name, text));
        }
        if (text.length() > MAX_CHARACTERS) {
            throw TextCode.FILE_TOO_LARGE.failure(name, Texts.bytes(MAX_CHARACTERS));
        }
        try {
            return yaml().load(text);
        } catch (MarkedYAMLException e) {
            // The exception's own message quotes the line, which may hold a password; so it is not kept as the cause.
            Mark place = e.getProblemMark();
            String problem = String.valueOf(e.getProblem());
            String reason = problem.startsWith(REPEATED)
                    ? REPEATED + Secrets.start(problem.substring(REPEATED.length()))
                    : Secrets.complaint(problem);
            throw TextCode.YAML_SYNTAX.failure(name, place.getLine() + 1, place.getColumn() + 1, reason);
        } catch (YAMLException | IllegalArgumentException | ClassCastException e) {
            // The last two come of a tag, such as !!int, that does not fit its value.
            throw TextCode.FILE_UNREADABLE.failure(name, Secrets.complaint(String.valueOf(e.getMessage())));
        }
    }

    private static @Nullable Object plain(JsonNode node) {
        if (node.isObject()) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            node.properties().forEach(entry -> entries.put(entry.getKey(), plain(entry.getValue())));
            return entries;
        }
        return node.isArray() ? node.valueStream().map(YamlText::plain).toList() : node.isNull() ? null : node.asText();
    }

    public static String write(Map<String, ?> tree) {
        return yaml().dump(tree);
    }

    private static Yaml yaml() {
        LoaderOptions loading = new LoaderOptions();
        loading.setAllowDuplicateKeys(false);
        loading.setCodePointLimit(MAX_CHARACTERS);
        loading.setNestingDepthLimit(MAX_DEPTH);
        DumperOptions dumping = new DumperOptions();
        dumping.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        dumping.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        dumping.setSplitLines(false);
        return new Yaml(new SafeConstructor(loading), new Representer(dumping), dumping, loading, new TextScalars());
    }

    private static final class TextScalars extends Resolver {
        @Override
        protected void addImplicitResolvers() {
            addImplicitResolver(Tag.MERGE, MERGE, "<");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
        }
    }
}
