package io.es2doris.core.job;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.ddl.view.AliasView;
import io.es2doris.core.ddl.view.ViewCode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Feature;
import io.es2doris.core.plan.Names;
import io.es2doris.core.plan.TablePlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a view for each alias of a plan's indices, so that readers keep their names. */
public final class AliasViews {
    /**
     * @param query none if the alias was refused
     * @param diagnostics why it was, or what else to know
     */
    public record View(String alias, TableRef name, Optional<String> query, List<Diagnostic> diagnostics) {
        public View {
            diagnostics = List.copyOf(diagnostics);
        }

        public Optional<String> sql() {
            return query.map(select -> AliasView.create(name, select));
        }
    }

    /** The statements of the views that can be made, and what there is to say of all. */
    public record Script(String sql, List<Diagnostic> diagnostics) {
        public Script {
            diagnostics = List.copyOf(diagnostics);
        }
    }

    private static final int NAMES_PER_REQUEST = 500;

    private AliasViews() {}

    /** For tables that were copied earlier, with the columns that their journals record. With {@code doris.execute} it creates them. */
    public static Script run(Job job, Target target, Path stateDirectory, Progress progress) throws MigrationException {
        Job copied = Copy.checked(job);
        try (Origin origin = Origin.open(copied, target.route(), progress)) {
            Plan today = Plan.of(copied, origin.survey(copied, progress), Optional.of(Apply.inspect(target, progress)));
            Plan plan = today.withTables(CopyPlans.pinned(copied, origin, today, target, stateDirectory).stream()
                    .map(CopyPlans.Copied::table)
                    .toList());
            List<View> views = propose(copied, origin, plan, progress);
            List<Diagnostic> diagnostics = new ArrayList<>(
                    today.allDiagnostics().stream().filter(Diagnostic::isError).toList());
            diagnostics.addAll(
                    job.isOn(JobKeys.EXECUTE)
                            ? create(copied, plan, views, target, progress)
                            : views.stream()
                                    .flatMap(view -> view.diagnostics().stream())
                                    .toList());
            return new Script(
                    views.stream()
                            .flatMap(view -> view.sql().stream())
                            .map(sql -> sql + ";\n")
                            .collect(Collectors.joining()),
                    diagnostics);
        }
    }

    /** Asks the cluster, and not Doris. An alias that already is a table's source and name needs no view. */
    private static List<View> propose(Job job, Origin origin, Plan plan, Progress progress) throws MigrationException {
        Cluster cluster = origin.cluster()
                .orElseThrow(() -> CopyCode.COPY_OPTION_NEEDS.failure(CutoverKeys.VIEWS.toString(), SourceKeys.URL));
        List<TablePlan> tables =
                plan.tables().stream().filter(table -> !table.hasErrors()).toList();
        Set<String> indices = tables.stream()
                .flatMap(table -> table.source().indices().stream())
                .collect(Collectors.toSet());
        Map<String, SortedMap<String, JsonNode>> own = aliases(cluster, indices, progress);
        // Asking by an alias's name brings all of its indices.
        Map<String, SortedMap<String, JsonNode>> whole = aliases(cluster, own.keySet(), progress);
        List<TablePlan> holders =
                tables.stream().map(table -> withoutPlainAliases(table, whole)).toList();
        boolean beforeSeven =
                cluster.version().filter(version -> !version.isAtLeast(7, 0)).isPresent();
        Set<String> taken = new HashSet<>();
        tables.forEach(table -> taken.add(table.name()));
        List<View> views = new ArrayList<>();
        for (String alias : own.keySet()) {
            boolean unicode =
                    job.isOn(TableKeys.UNICODE_NAMES) || tables.get(0).version().has(Feature.UNICODE_NAMES);
            TableRef name = new TableRef(plan.database(), Names.TABLE.legal(alias, unicode));
            if (whole.containsKey(alias)
                    && tables.stream()
                            .noneMatch(table -> table.source().name().equals(alias)
                                    && table.name().equals(name.table()))) {
                views.add(
                        taken.add(name.table())
                                ? view(new AliasView(alias, whole.get(alias), beforeSeven), name, holders)
                                : new View(
                                        alias,
                                        name,
                                        Optional.empty(),
                                        List.of(ViewCode.VIEW_NAME_TAKEN.at(alias, name))));
            }
        }
        return views;
    }

    private static View view(AliasView alias, TableRef name, List<TablePlan> tables) {
        Set<Diagnostic> found = new LinkedHashSet<>();
        try {
            String query = alias.query(name.database(), tables, found::add);
            return new View(alias.alias(), name, Optional.of(query), List.copyOf(found));
        } catch (MigrationException e) {
            return new View(alias.alias(), name, Optional.empty(), List.of(e.diagnostic()));
        }
    }

    /** An index that was copied through an alias with no filter and no routing is in the table whole. */
    private static TablePlan withoutPlainAliases(TablePlan table, Map<String, SortedMap<String, JsonNode>> aliases) {
        List<Source.Member> members = table.source().members().stream()
                .map(member -> member.aliases().stream()
                                .flatMap(alias -> Stream.ofNullable(aliases.get(alias)))
                                .flatMap(indices -> Stream.ofNullable(indices.get(member.index())))
                                .anyMatch(definition -> !definition.has("filter") && !definition.has("search_routing"))
                        ? new Source.Member(member.mapping(), List.of(), member.sequenced())
                        : member)
                .toList();
        return table.withSource(new Source(table.source().name(), table.source().kind(), members));
    }

    /** By alias, then by index; without the hidden ones. */
    private static Map<String, SortedMap<String, JsonNode>> aliases(
            Cluster cluster, Set<String> names, Progress progress) throws MigrationException {
        Map<String, SortedMap<String, JsonNode>> aliases = new TreeMap<>();
        for (List<String> batch : Request.batches(names, NAMES_PER_REQUEST)) {
            cluster.ask(Request.get(batch, "_alias"), progress)
                    .forEachEntry((index, body) -> body.path("aliases").forEachEntry((alias, definition) -> {
                        if (!alias.startsWith(".")
                                && !definition.path("is_hidden").asBoolean()) {
                            aliases.computeIfAbsent(alias, any -> new TreeMap<>())
                                    .put(index, definition);
                        }
                    }));
        }
        return aliases;
    }

    /** Creates or renews the views of tables that exist. A note for each that was made, an error for each that was not. */
    public static List<Diagnostic> create(Job job, Origin origin, Plan plan, Target target, Progress progress)
            throws MigrationException {
        return create(job, plan, propose(job, origin, plan, progress), target, progress);
    }

    private static List<Diagnostic> create(Job job, Plan plan, List<View> views, Target target, Progress progress)
            throws MigrationException {
        if (plan.database().isEmpty()) {
            throw JobCode.NO_DATABASE.failure("");
        }
        target.require(Target.Access.CREATE_TABLES);
        List<Diagnostic> diagnostics = new ArrayList<>();
        try (DorisSession session = DorisSession.open(target, progress)) {
            if (job.isOn(TableKeys.UNICODE_NAMES) || plan.tables().stream().anyMatch(TablePlan::needsUnicodeSwitch)) {
                session.execute(CreateTable.UNICODE_SWITCH);
            }
            for (View view : views) {
                diagnostics.addAll(view.diagnostics());
                if (view.query().isPresent()) {
                    diagnostics.add(create(session, view, view.query().get()));
                }
            }
        }
        return diagnostics;
    }

    private static Diagnostic create(DorisSession session, View view, String query) throws MigrationException {
        TableRef name = view.name();
        try {
            if (!session.has(name)) {
                session.execute(AliasView.create(name, query));
            } else if (session.query("SHOW CREATE TABLE " + name.sql())
                    .get(0)
                    .getOrDefault("Create View", "")
                    .contains(AliasView.MARK)) {
                session.execute(AliasView.alter(name, query));
            } else {
                return ViewCode.VIEW_NAME_TAKEN.at(view.alias(), name);
            }
            return ViewCode.VIEW_CREATED.at(view.alias(), name);
        } catch (MigrationException e) {
            if (!e.is(DorisCode.DORIS_REFUSED)) {
                throw e;
            }
            return e.diagnostic().about(view.alias());
        }
    }
}
