package io.es2doris.core.searches;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.QueryRunner;
import io.es2doris.core.query.SearchedTable;
import io.es2doris.core.run.RunContext;
import io.es2doris.core.state.TableShapes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A table that searches are translated for. It remembers what its rows have shown, from one connection to the next. */
final class QueriedTable {
    private static final Pattern INDEX =
            Pattern.compile("(?m)^\\s*INDEX `?([^`\\s]+)`? \\(`(.*?)`\\) USING (INVERTED|NGRAM_BF|ANN)(.*)");
    private static final Pattern PROPERTY = Pattern.compile("\"(\\w+)\" ?= ?\"([^\"]*)\"");

    final SearchedTable searched;
    final boolean exists;

    private final QueryRunner runner;
    private QueryRunner.@Nullable Rows rows;

    QueriedTable(SearchedTable searched, boolean exists) {
        this.searched = searched;
        this.exists = exists;
        runner = new QueryRunner(searched, sql -> Objects.requireNonNull(rows).query(sql));
    }

    /** With the columns and indexes that Doris shows, since the user may have changed either. */
    static QueriedTable inDoris(TablePlan planned, RunContext context, Progress progress) throws MigrationException {
        TableRef name = context.table(planned.name());
        if (!context.sessions().exists(name, progress)) {
            return new QueriedTable(SearchedTable.of(planned, name.database()), false);
        }
        ExistingTable existing = context.sessions().repeatable(session -> ExistingTable.read(session, name), progress);
        List<TableIndex> indexes = INDEX.matcher(existing.definition())
                .results()
                .map(shown -> index(shown, planned))
                .toList();
        return new QueriedTable(
                SearchedTable.of(TableShapes.fit(planned, existing).withIndexes(indexes), name.database()), true);
    }

    /** Only the plan knows what a custom analyzer does. */
    private static TableIndex index(MatchResult shown, TablePlan planned) {
        Map<String, String> properties = new HashMap<>();
        PROPERTY.matcher(shown.group(4))
                .results()
                .forEach(property -> properties.put(property.group(1), property.group(2)));
        TableIndex.Kind kind = TableIndex.Kind.valueOf(shown.group(3));
        return planned.indexes().stream()
                .filter(index -> index.column().equals(shown.group(2))
                        && index.analyzer().isPresent())
                .filter(index ->
                        properties.entrySet().containsAll(index.written().entrySet()))
                .findFirst()
                .orElse(new TableIndex(shown.group(1), shown.group(2), kind, properties, Optional.empty()));
    }

    TablePlan plan() {
        return searched.plan();
    }

    QueryRunner runner(RunContext context, Progress progress) throws MigrationException {
        if (!exists) {
            throw SearchCode.SEARCHED_TABLE_MISSING.failure(
                    context.table(plan().name()).toString());
        }
        rows = sql -> context.sessions().repeatable(session -> session.query(sql), progress);
        return runner;
    }
}
