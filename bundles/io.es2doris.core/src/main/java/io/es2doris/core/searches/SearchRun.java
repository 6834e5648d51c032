package io.es2doris.core.searches;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.Target;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.query.Answer;
import io.es2doris.core.query.AnswerComparison;
import io.es2doris.core.query.Fidelity;
import io.es2doris.core.query.QueryRunner;
import io.es2doris.core.query.Translation;
import io.es2doris.core.query.input.NamedRequest;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.query.input.RequestGroup;
import io.es2doris.core.record.Migrations;
import io.es2doris.core.record.SearchCheck;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.source.DocumentSource;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Translates, answers or compares the searches of one file. One that fails does not stop the others. */
public final class SearchRun {
    /** Each is run on both sides, so only the first few values of a shape are tried. */
    private static final int VARIANTS_COMPARED = 3;

    /** A request line takes about so many names of indices. */
    private static final int NAMES_SENT = 30;

    private static final Optional<AnswerComparison> NOT_CHECKED = Optional.of(AnswerComparison.notChecked(List.of()));

    @FunctionalInterface
    public interface Sourcing {
        DocumentSource of(String table) throws MigrationException;
    }

    @FunctionalInterface
    private interface Trial {
        Outcome on(QueriedTable table, NamedRequest request, JsonNode body) throws MigrationException;
    }

    private record Outcome(Translation translation, Optional<AnswerComparison> comparison) {}

    private final RunContext context;
    private final QueriedTables tables;
    private final RequestFile file;
    private final Progress progress;
    private final List<Diagnostic> diagnostics;
    private final List<Routing.Routed> routes;

    public SearchRun(RunContext context, QueriedTables tables, RequestFile file, Progress progress) {
        this.context = context;
        this.tables = tables;
        this.file = file;
        this.progress = progress;
        diagnostics = new ArrayList<>(Lists.concat(tables.diagnostics, file.diagnostics()));
        routes = tables.routing.route(file, diagnostics::add);
    }

    /** @param checking whether to look in the rows of a table that exists for what the SQL takes for granted */
    public SearchResults translate(boolean checking) throws MigrationException {
        Trial trial = (table, request, body) -> new Outcome(
                checking && table.exists ? checked(table, body) : table.searched.translate(body), Optional.empty());
        return new SearchResults(tryAll(RequestGroup.VARIANTS_KEPT, Optional.empty(), trial), diagnostics);
    }

    private Translation checked(QueriedTable table, JsonNode body) throws MigrationException {
        try {
            return table.runner(context, progress).translate(body);
        } catch (MigrationException e) {
            if (!e.is(DorisCode.DORIS_REFUSED)) {
                throw e;
            }
            return table.searched
                    .translate(body)
                    .plus(List.of(
                            SearchCode.ROWS_NOT_SCANNED.at("", e.diagnostic().cause())));
        }
    }

    public SearchReply answer() throws MigrationException {
        MigrationException.throwAny(diagnostics);
        int different = routes.stream()
                .mapToInt(routed -> routed.group().variants().size())
                .sum();
        if (different != 1) {
            throw SearchCode.RUN_TAKES_ONE.failure(file.origin(), different);
        }
        Routing.Routed routed = routes.get(0);
        NamedRequest request = routed.group().first();
        MigrationException.throwAny(routed.diagnostics());
        List<Diagnostic> found = new ArrayList<>(Lists.concat(request.diagnostics(), routed.diagnostics()));
        QueriedTable table = tables.get(routed.table(), context, progress);
        Answer answer = table.runner(context, progress).run(routed.body(request, table.plan(), found::add));
        return new SearchReply(
                answer.reply().toPrettyString() + "\n",
                Lists.concat(found, answer.translation().diagnostics()));
    }

    /** Records the results with the tables' migrations. */
    public SearchResults compare(Sourcing sources) throws MigrationException {
        // Connecting is no part of a search's time. What would stop every search, such as a wrong password, stops the
        // run.
        context.server(progress);
        Set<String> names = new LinkedHashSet<>(Lists.map(routes, Routing.Routed::table));
        for (String table : Lists.filter(names, name -> !name.isEmpty())) {
            tables.get(table, context, progress).runner(context, progress);
            if (!sources.of(table).isLive()) {
                throw SearchCode.COMPARE_NEEDS_CLUSTER.failure(table);
            }
        }
        List<SearchResult> results = tryAll(
                VARIANTS_COMPARED, NOT_CHECKED, (table, request, body) -> compare(table, request, body, sources));
        if (context.target().permits(Target.Access.LOAD_DATA)) {
            Map<List<String>, SearchCheck> checks = new LinkedHashMap<>();
            results.stream()
                    .sorted(Comparator.comparing(SearchResult::severity))
                    .forEach(result -> checks.put(
                            List.of(result.table(), result.shape()),
                            result.check(context.clock().millis())));
            diagnostics.addAll(new Migrations(context, progress).keep(checks, progress));
        }
        return new SearchResults(results, diagnostics);
    }

    private Outcome compare(QueriedTable table, NamedRequest request, JsonNode body, Sourcing sources)
            throws MigrationException {
        QueryRunner runner = table.runner(context, progress);
        Translation translation = runner.translate(body);
        if (translation.fidelity() == Fidelity.REFUSED) {
            return new Outcome(translation, NOT_CHECKED);
        }
        DocumentSource source = sources.of(table.plan().name());
        List<String> names = namesAsked(request, table.plan().source());
        try {
            AnswerComparison both = runner.compare(body, sent -> source.search(names, sent, progress));
            return new Outcome(translation, Optional.of(both));
        } catch (MigrationException e) {
            progress.stopIfCancelled();
            return new Outcome(translation, Optional.of(AnswerComparison.notChecked(List.of(e.diagnostic()))));
        }
    }

    /** The request's own, so that an alias's filter or an index that was not copied shows as a difference. */
    private static List<String> namesAsked(NamedRequest request, Source source) {
        List<String> own = Lists.filter(request.indices(), name -> name.matches("[^_<].*"));
        if (!own.isEmpty() && !request.ofShard()) {
            return own;
        } else if (source.kind() != Source.Kind.FAMILY) {
            return List.of(source.name());
        }
        return source.indices().size() <= NAMES_SENT
                ? source.indices()
                : List.of(Glob.commonPrefix(source.indices()) + "*");
    }

    /** @param untried what stands for the comparison of a request that gets no trial */
    private List<SearchResult> tryAll(int variants, Optional<AnswerComparison> untried, Trial trial)
            throws MigrationException {
        progress.begin(Step.COMPARE, file.origin(), routes.size());
        List<SearchResult> results = new ArrayList<>();
        for (Routing.Routed routed : routes) {
            List<SearchResult> tried = new ArrayList<>();
            for (NamedRequest request :
                    routed.group().variants().stream().limit(variants).toList()) {
                progress.stopIfCancelled();
                tried.add(attempt(routed, request, untried, trial));
            }
            results.add(Collections.max(tried, Comparator.comparing(SearchResult::severity)));
            progress.advance(1);
        }
        return results;
    }

    private SearchResult attempt(
            Routing.Routed routed, NamedRequest request, Optional<AnswerComparison> untried, Trial trial)
            throws MigrationException {
        List<Diagnostic> found = new ArrayList<>(Lists.concat(request.diagnostics(), routed.diagnostics()));
        Outcome outcome = new Outcome(new Translation(List.of(), List.of(), List.of()), untried);
        Optional<QueriedTable> table = routed.table().isEmpty()
                ? Optional.empty()
                : Optional.of(tables.get(routed.table(), context, progress));
        try {
            if (table.isPresent()) {
                outcome = trial.on(
                        table.get(), request, routed.body(request, table.get().plan(), found::add));
            } else {
                // What is wrong with the request itself is the more useful thing to say.
                request.body().against(List.of());
            }
        } catch (MigrationException e) {
            progress.stopIfCancelled();
            found.add(0, e.diagnostic());
        }
        RequestGroup group = routed.group();
        Translation translation = outcome.translation.plus(found);
        return new SearchResult(
                request.name(), routed.table(), group.shape(), group.count(), translation, outcome.comparison);
    }
}
