package io.es2doris.core.views;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.Target;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Names;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableCreator;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.source.DocumentSource;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a view for each alias of a plan's indices, so that readers keep their names. */
public final class AliasViews {
    /**
     * @param query none if the alias was refused
     * @param diagnostics why it was, or what else to know
     */
    private record View(String alias, TableRef name, Optional<String> query, List<Diagnostic> diagnostics) {}

    private AliasViews() {}

    /** For tables that were copied earlier, with the columns that their journals record. With {@code doris.execute} it creates them. */
    public static ViewScript run(RunContext context, Plan today, Progress progress) throws MigrationException {
        List<TablePlan> copied = new ArrayList<>();
        for (TablePlan table : today.tables()) {
            copied.add(context.state().asCopied(table));
        }
        Plan plan = today.withTables(copied);
        List<View> views = propose(context, plan, progress);
        List<Diagnostic> diagnostics = new ArrayList<>(Severity.ERROR.among(today.allDiagnostics()));
        if (context.job().isOn(JobKeys.EXECUTE)) {
            diagnostics.addAll(create(context, plan, views, progress));
        } else {
            views.forEach(view -> diagnostics.addAll(view.diagnostics()));
        }
        String sql = views.stream()
                .flatMap(view -> view.query().map(query -> AliasView.create(view.name(), query) + ";\n").stream())
                .collect(Collectors.joining());
        return new ViewScript(sql, List.copyOf(diagnostics));
    }

    /** Asks the cluster, and not Doris. An alias that already is a table's source and name needs no view. */
    private static List<View> propose(RunContext context, Plan plan, Progress progress) throws MigrationException {
        DocumentSource source = context.source();
        List<TablePlan> tables = Lists.filter(plan.tables(), table -> !table.hasErrors());
        Set<String> indices = tables.stream()
                .flatMap(table -> table.source().indices().stream())
                .collect(Collectors.toSet());
        Map<String, SortedMap<String, JsonNode>> own = source.aliases(indices, progress);
        // Asking by an alias's name brings all of its indices.
        Map<String, SortedMap<String, JsonNode>> whole = source.aliases(own.keySet(), progress);
        List<TablePlan> holders = Lists.map(tables, table -> withoutPlainAliases(table, whole));

        Set<String> taken = new HashSet<>(Lists.map(tables, TablePlan::name));
        List<View> views = new ArrayList<>();
        for (String alias : own.keySet()) {
            boolean unicode = Names.allowsUnicode(context.job(), tables.get(0).version());
            TableRef name = new TableRef(plan.database(), Names.TABLE.legal(alias, unicode));
            Predicate<TablePlan> itself =
                    table -> table.source().name().equals(alias) && table.name().equals(name.table());
            if (!whole.containsKey(alias) || tables.stream().anyMatch(itself)) {
                continue;
            }
            try {
                if (!taken.add(name.table())) {
                    throw ViewCode.VIEW_NAME_TAKEN.failure(alias, name);
                }
                Set<Diagnostic> found = new LinkedHashSet<>();
                String query = new AliasView(alias, whole.get(alias)).query(plan.database(), holders, found::add);
                views.add(new View(alias, name, Optional.of(query), List.copyOf(found)));
            } catch (MigrationException e) {
                views.add(new View(alias, name, Optional.empty(), List.of(e.diagnostic())));
            }
        }
        return views;
    }

    /** An index that was copied through an alias with no filter and no routing is in the table whole. */
    private static TablePlan withoutPlainAliases(TablePlan table, Map<String, SortedMap<String, JsonNode>> aliases) {
        List<Source.Member> members = Lists.map(
                table.source().members(),
                member -> member.aliases().stream()
                                .flatMap(alias -> Stream.ofNullable(aliases.get(alias)))
                                .flatMap(indices -> Stream.ofNullable(indices.get(member.index())))
                                .anyMatch(definition -> !definition.has("filter") && !definition.has("search_routing"))
                        ? new Source.Member(member.mapping(), List.of(), member.sequenced())
                        : member);
        return table.withSource(new Source(table.source().name(), table.source().kind(), members));
    }

    /**
     * Creates or renews the views of tables that exist, if the job says so. A note for each that was made, an error
     * for each that was not.
     */
    public static List<Diagnostic> create(RunContext context, Plan plan, Progress progress) {
        try {
            return context.job().isOn(CutoverKeys.VIEWS)
                    ? create(context, plan, propose(context, plan, progress), progress)
                    : List.of();
        } catch (MigrationException e) {
            return List.of(e.diagnostic());
        }
    }

    private static List<Diagnostic> create(RunContext context, Plan plan, List<View> views, Progress progress)
            throws MigrationException {
        if (plan.database().isEmpty()) {
            throw JobCode.NO_DATABASE.failure("");
        }
        context.target().require(Target.Access.CREATE_TABLES);
        List<Diagnostic> diagnostics = new ArrayList<>();
        try (DorisSession session = DorisSession.open(context.target(), progress)) {
            TableCreator.prepare(session, context.job(), plan);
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
            if (!Names.TABLE.accepts(name.table(), false)) {
                session.execute(CreateTable.UNICODE_SWITCH);
            }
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
