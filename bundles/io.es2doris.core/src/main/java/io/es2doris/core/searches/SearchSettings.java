package io.es2doris.core.searches;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Server;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.SearchedTable;
import io.es2doris.core.query.input.NamedRequest;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.query.sql.Need;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Turns what searches need of their tables into settings of the job, each with the names of those that asked. */
public final class SearchSettings {
    /** A column that one round makes may need an index in the next. */
    private static final int ROUNDS = 4;

    private static final int NAMES_SHOWN = 3;
    private static final Texts TEXTS = Texts.beside(SearchSettings.class);

    private final Job given;
    private final Job.Builder added = new Job.Builder();
    private final Map<Key<String>, Set<String>> askers = new LinkedHashMap<>();

    private SearchSettings(Job given) {
        this.given = given;
    }

    /** The context, with the searches that its job names turned into settings. These are what is saved and recorded. */
    public static RunContext applyTo(RunContext context, Progress progress) throws MigrationException {
        Job job = context.job();
        if (!job.has(QueryKeys.SEARCHES) || !SourceKeys.hasSource(job)) {
            return context;
        }
        boolean connects = (job.isOn(JobKeys.EXECUTE) || job.isOn(CopyKeys.ENABLED))
                && job.has(JobKeys.DATABASE)
                && !job.has(CopyKeys.TO_DIR);
        RequestFile file = read(job.value(QueryKeys.SEARCHES), job);
        Optional<Server> server = connects ? Optional.of(context.server(progress)) : Optional.empty();
        List<Diagnostic> findings = new ArrayList<>();
        Job shaped = apply(job, file, context.unprofiled().survey(progress), server, findings::add);
        progress.report(new Event.Found(findings));
        return context.with(shaped);
    }

    public static RequestFile read(Path file, Job job) throws MigrationException {
        String name = String.valueOf(file.getFileName());
        return parse(name, TextFiles.read(file, job.value(SourceKeys.ENCODING)), job);
    }

    public static RequestFile parse(String origin, String text, Job job) throws MigrationException {
        return RequestFile.parse(origin, text, job.get(QueryKeys.LANGUAGE));
    }

    /** No I/O. What the job says of a field is never overruled. */
    public static Job apply(
            Job job, RequestFile file, Survey survey, Optional<Server> server, Consumer<Diagnostic> findings)
            throws MigrationException {
        MigrationException.throwAny(file.diagnostics());
        SearchSettings settings = new SearchSettings(job.without(QueryKeys.SEARCHES));
        for (int round = 0; ; round++) {
            Job before = settings.job();
            List<TablePlan> tables = Plan.of(before, survey, server).tables();
            Routing routing = new Routing(
                    Lists.map(tables, Routing.Holding::of),
                    tables.stream().map(TablePlan::name).findFirst().filter(any -> tables.size() == 1));
            List<Routing.Routed> routes = routing.route(file, passedOver -> {});
            List<Diagnostic> unmet = new ArrayList<>();
            for (TablePlan table : tables) {
                needs(table, routes).forEach((need, names) -> {
                    unmet.add(SearchCode.SEARCH_NEED_UNMET.at(
                            need.path(), TEXTS.get("need." + need.kind()), Texts.list(names, NAMES_SHOWN)));
                    settings.meet(need, table, names);
                });
            }
            if (round == ROUNDS || settings.job().equals(before)) {
                unmet.forEach(findings);
                return before;
            }
        }
    }

    private Job job() {
        askers.forEach((key, names) -> added.put(key, Texts.list(names, NAMES_SHOWN)));
        return given.overlay(added.build());
    }

    /** With the searches that have each. */
    private static Map<Need, Set<String>> needs(TablePlan table, List<Routing.Routed> routes) {
        SearchedTable searched = SearchedTable.of(table, "");
        Map<Need, Set<String>> needs =
                new TreeMap<>(Comparator.comparing(Need::kind).thenComparing(Need::path));
        for (Routing.Routed routed :
                Lists.filter(routes, routed -> routed.table().equals(table.name()))) {
            NamedRequest request = routed.group().first();
            try {
                searched.translate(request.body().against(table.fields()))
                        .needs()
                        .forEach(need -> needs.computeIfAbsent(need, any -> new LinkedHashSet<>())
                                .add(request.name()));
            } catch (MigrationException unreadable) {
                // It needs nothing that can be known, and says why when it is translated.
            }
        }
        return needs;
    }

    private void meet(Need need, TablePlan table, Set<String> names) {
        String source = table.source().name();
        Job own = given.forIndex(source);
        remedy(need, table).forEach((key, value) -> {
            if (!own.has(key)) {
                String field = key.equals(TableKeys.INCLUDE_ID)
                        ? Content.Meta.ID.columnName()
                        : key.path().get(2);
                added.put(key.forIndex(source), value);
                askers.computeIfAbsent(TableKeys.NEEDED_BY.of(field).forIndex(source), any -> new LinkedHashSet<>())
                        .addAll(names);
            }
        });
    }

    /** Only a copy fills a child table, or indexes the words of a field that stays inside its object. */
    private Map<Key<?>, String> remedy(Need need, TablePlan parent) {
        String path = need.path();
        boolean copies = given.isOn(CopyKeys.ENABLED);
        if (need.kind() == Need.Kind.ID) {
            return Map.of(TableKeys.INCLUDE_ID, "true");
        } else if (parent.skipped().stream().anyMatch(skipped -> Field.overlap(skipped, path))) {
            return Map.of();
        } else if (need.kind() == Need.Kind.CHILD_TABLE) {
            return copies ? Map.of(TableKeys.COLUMN_CHILD_TABLE.of(path), "true") : Map.of();
        }
        TablePlan table = parent.children().stream()
                .filter(child -> path.startsWith(child.path() + "."))
                .map(Child::table)
                .findFirst()
                .orElse(parent);
        List<String> columns =
                Lists.map(Lists.filter(table.columns(), column -> column.path().equals(path)), Column::name);
        Optional<String> parser = table.indexes().stream()
                .filter(index -> columns.contains(index.column()))
                .flatMap(index -> Stream.ofNullable(index.properties().get("parser")))
                .findFirst();
        boolean ofWords = need.kind() == Need.Kind.WORDS || need.kind() == Need.Kind.PHRASES;
        if (ofWords && (copies || !columns.isEmpty())) {
            return Map.of(TableKeys.COLUMN_INDEX.of(path), parser.orElse("unicode"));
        } else if (columns.isEmpty()) {
            Map<Key<?>, String> flattening = new LinkedHashMap<>();
            objectsAround(path, table).forEach(object -> flattening.put(TableKeys.COLUMN_FLATTEN.of(object), "true"));
            return flattening;
        }
        return need.kind() == Need.Kind.INDEX && parser.isEmpty()
                ? Map.of(TableKeys.COLUMN_INDEX.of(path), "inverted")
                : Map.of();
    }

    /** None unless all can be taken apart, since only then does the field get a column. */
    private static List<String> objectsAround(String path, TablePlan table) {
        List<Field> around = table.fields().stream()
                .flatMap(Field::tree)
                .filter(field -> path.startsWith(field.path() + "."))
                .toList();
        return around.stream().allMatch(field -> field.kind() == FieldKind.OBJECT && !field.has("enabled", "false"))
                ? Lists.map(around, Field::path)
                : List.of();
    }
}
