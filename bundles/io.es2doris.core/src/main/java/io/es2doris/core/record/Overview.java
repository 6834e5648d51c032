package io.es2doris.core.record;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A database's migrations, by table name. */
public record Overview(List<MigrationStatus> tables, List<Diagnostic> diagnostics) {
    private static final Texts TEXTS = Texts.beside(Overview.class);

    private static final int EXAMPLES_SHOWN = 3;

    public Overview {
        tables = List.copyOf(tables);
        diagnostics = List.copyOf(diagnostics);
    }

    /** Those of these names, or all if none is given. It fails on a name that is not recorded. */
    public Overview of(String database, List<String> names) throws MigrationException {
        Set<String> wanted = Set.copyOf(names);
        List<MigrationStatus> chosen = tables.stream()
                .filter(status -> names.isEmpty() || wanted.contains(status.table()))
                .toList();
        Set<String> unknown = new TreeSet<>(wanted);
        chosen.forEach(status -> unknown.remove(status.table()));
        if (!unknown.isEmpty()) {
            throw RecordCode.NOTHING_RECORDED.failure(
                    new TableRef(database, unknown.iterator().next()).toString());
        }
        return new Overview(chosen, diagnostics);
    }

    /** Aligned columns, then what else there is to say of each table. */
    public String text() {
        List<StringBuilder> lines =
                Stream.generate(StringBuilder::new).limit(tables.size() + 1L).toList();
        for (StatusColumn column : StatusColumn.values()) {
            List<String> cells = Stream.concat(
                            Stream.of(column.title()), tables.stream().map(column::text))
                    .toList();
            int widest = cells.stream().mapToInt(Overview::width).max().orElse(0);
            for (int i = 0; i < cells.size(); i++) {
                String padding = " ".repeat(widest - width(cells.get(i)));
                lines.get(i)
                        .append(column.isNumber() ? padding + cells.get(i) : cells.get(i) + padding)
                        .append("  ");
            }
        }
        return Stream.concat(
                        lines.stream().map(line -> line.toString().stripTrailing()),
                        tables.stream().flatMap(Overview::remarks))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    /** A terminal gives a Chinese character two cells. */
    private static int width(String text) {
        return text.codePoints().map(c -> Character.isIdeographic(c) ? 2 : 1).sum();
    }

    private static Stream<String> remarks(MigrationStatus status) {
        List<String> remarks = new ArrayList<>();
        status.holder().ifPresent(holder -> remarks.add(TEXTS.get("remark.holder", holder)));
        remarks.add(status.problem());
        status.children().forEach(child -> remarks.add(TEXTS.get("remark.child", child)));
        remarks.add(status.rebuildWaits() ? TEXTS.get("remark.rebuild") : "");
        status.kept().ifPresent(kept -> remarks.add(TEXTS.get("remark.kept", kept)));
        remarks.add(status.rejectsAt().isEmpty() ? "" : TEXTS.get("remark.rejects", status.rejectsAt()));
        status.verdict().orElse(Check.NONE).examples().stream()
                .limit(EXAMPLES_SHOWN)
                .forEach(remarks::add);
        return remarks.stream()
                .filter(remark -> !remark.isEmpty())
                .map(remark -> Texts.oneLine(status.table() + ": " + remark));
    }

    public String json() {
        ObjectNode all = Json.MAPPER.createObjectNode();
        ArrayNode list = all.putArray("tables");
        for (MigrationStatus status : tables) {
            Check check = status.verdict().orElse(Check.NONE);
            ObjectNode table = list.addObject().put("name", status.table());
            table.putArray("sources").add(status.source());
            status.indices().forEach(table.putArray("indices")::add);
            status.children().forEach(table.putArray("children")::add);
            table.put("verdict", check.verdict().word())
                    .put("outdated", status.outdated())
                    .put("documents", check.documents())
                    .put("rows", check.rows())
                    .put("missing", check.missing())
                    .put("extra", check.extra())
                    .put("differing", check.differing())
                    .put("rejected", status.rejected())
                    .put(
                            "checked_at",
                            status.verdict()
                                    .map(found ->
                                            Instant.ofEpochMilli(found.at()).toString())
                                    .orElse(null))
                    .put("address", status.address())
                    .put("state", status.state().name().toLowerCase(Locale.ROOT))
                    .put("followed", status.followed())
                    .put("mirrors_deletes", status.mirrorsDeletes())
                    .put("holder", status.holder().map(Holder::toString).orElse(null))
                    .put("lag_seconds", status.lag().map(Duration::toSeconds).orElse(null))
                    .put("rescued", status.rescuedValues());
            check.examples().forEach(table.putArray("examples")::add);
        }
        return all.toPrettyString() + "\n";
    }

    /** As a run with these verdicts would have ended. */
    public Severity severity() {
        Stream<Severity> verdicts = tables.stream().map(MigrationStatus::severity);
        return verdicts.reduce(Severity.worstOf(diagnostics), BinaryOperator.maxBy(Comparator.naturalOrder()));
    }
}
