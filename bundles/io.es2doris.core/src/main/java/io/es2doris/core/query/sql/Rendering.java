package io.es2doris.core.query.sql;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.dsl.Limit;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.query.dsl.SearchFields;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** What one translation knows of its table, and what it has found so far. */
public final class Rendering {
    final SearchFields fields;
    final RowScope root;
    final Set<String> listed;

    private final String database;
    private final Map<Premise, Boolean> broken;
    private final Set<Diagnostic> remarks = new LinkedHashSet<>();
    private final Set<Need> needs = new LinkedHashSet<>();
    private final Set<Premise> unchecked = new LinkedHashSet<>();
    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private int conditions;

    /**
     * @param listed paths that are known to hold several values in one document
     * @param broken what the rows have shown of each premise that they were asked about
     */
    public Rendering(TablePlan table, String database, Set<String> listed, Map<Premise, Boolean> broken) {
        this.database = database;
        this.listed = listed;
        this.broken = broken;
        fields = new SearchFields(table.source());
        root = scopeOf(table, "");
    }

    RowScope scopeOf(TablePlan table, String nestedPath) {
        names.add(table.name());
        table.columns().forEach(column -> names.add(column.name()));
        String from = new TableRef(database, table.name()).sql();
        return new RowScope(table, from, from, nestedPath, "", "");
    }

    public SearchFields fields() {
        return fields;
    }

    /** Stands for a field that no index maps, or for a number that the SQL works out. */
    Operand absent(String path, String type) {
        return Operand.absent(
                SearchField.of(path, type, List.of(), fields.source().newest()));
    }

    public void remark(Diagnostic remark) {
        remarks.add(remark);
    }

    /** @param reason the key of a message that says in which borderline cases the answers may differ */
    void borderline(String subject, String reason, Object... arguments) {
        remark(QueryCode.QUERY_EDGE_DIFFERS.because(subject, reason, arguments));
    }

    public List<Diagnostic> remarks() {
        return List.copyOf(remarks);
    }

    void need(Need.Kind kind, String path) {
        needs.add(new Need(kind, path));
    }

    public List<Need> needs() {
        return List.copyOf(needs);
    }

    /** Whether any row meets the condition. Empty until the rows have been asked. */
    Optional<Boolean> anyRow(String from, Condition breach) {
        Premise premise = new Premise(from, breach.sql());
        Boolean known = breach.equals(Condition.FALSE) ? Boolean.FALSE : broken.get(premise);
        if (known == null) {
            unchecked.add(premise);
        }
        return Optional.ofNullable(known);
    }

    public Set<Premise> unchecked() {
        return Collections.unmodifiableSet(unchecked);
    }

    void countCondition() {
        Limit.CONDITIONS.check("", ++conditions);
    }

    /** A quoted name like the wish that hides no table and no column, and that no other part of the SQL has. */
    String name(String wish) {
        String plain = wish.replaceAll("\\W+", "_").replaceAll("^_+|_+$", "");
        plain = plain.substring(0, Math.min(plain.length(), 40));
        String stem = plain.matches("[A-Za-z].*") ? plain : "value" + (plain.isEmpty() ? "" : "_" + plain);
        String name = stem;
        for (int number = 2; !names.add(name); number++) {
            name = stem + "_" + number;
        }
        return Sql.name(name);
    }

    /** The settings without which Doris would not run this SQL rightly, as a comment for its SELECT; or nothing. */
    public String hint(String sql) {
        StringJoiner settings = new StringJoiner(", ", " /*+ SET_VAR(", ") */").setEmptyValue("");
        // It otherwise stops a prefix or a pattern at 50 words, and says nothing.
        if (sql.contains(" MATCH_REGEXP ") || sql.contains(" MATCH_PHRASE_PREFIX ")) {
            settings.add("inverted_index_max_expansions=0");
        }
        // The planner of 4 fails while it orders the joins of a WHERE that has both a subquery and a lambda.
        if (root.table().version().atLeast(4, 0) && sql.contains(" IN (\n") && sql.contains(Lambda.START)) {
            settings.add("disable_join_reorder=true");
        }
        return settings.toString();
    }
}
