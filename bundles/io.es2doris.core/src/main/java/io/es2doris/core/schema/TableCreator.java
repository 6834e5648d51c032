package io.es2doris.core.schema;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.ddl.CreateAnalyzer;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.doris.SchemaChanges;
import io.es2doris.core.doris.TableComparison;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Comments;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.TableResult.Status;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Creates a plan's tables. It never drops or replaces one, and alters one that holds rows only if the job says so. */
public final class TableCreator {
    private static final Pattern BACKENDS_IN_REFUSAL =
            Pattern.compile("replication num is (\\d{1,5}), available backend num is ([1-9]\\d{0,4})");

    private static final Set<Code> STOPPING = Set.of(
            GeneralCode.CANCELLED,
            DorisCode.DORIS_CONNECTION_LOST,
            DorisCode.DORIS_UNREACHABLE,
            DorisCode.DORIS_NO_ANSWER);

    /** What the connections that create one plan's tables have in common. */
    private static final class Shared {
        final Analyzers analyzers = new Analyzers();
        final AtomicInteger next = new AtomicInteger();
        final Map<Integer, TableResult> results = new ConcurrentSkipListMap<>();
        volatile boolean stopped;
        /** As the work began. Doris goes through all its tables to find one. */
        volatile Set<String> tables = Set.of();
    }

    private final Job job;
    private final Plan plan;
    private final DorisSession session;
    private final Progress progress;
    private final Shared shared;
    private boolean mayReconnect = true;

    private TableCreator(Job job, Plan plan, DorisSession session, Shared shared, Progress progress) {
        this.job = job;
        this.plan = plan;
        this.session = session;
        this.progress = progress;
        this.shared = shared;
    }

    /** How each planned table that already exists compares, by table name. Changes nothing. */
    public static Map<String, TableComparison> compare(Plan plan, DorisSession session) throws MigrationException {
        Map<String, TableComparison> comparisons = new LinkedHashMap<>();
        Set<String> existing = session.tables(plan.database());
        for (TablePlan table : plan.tables()) {
            for (TablePlan part :
                    existing.contains(table.name()) ? table.withItsChildren().toList() : List.<TablePlan>of()) {
                if (existing.contains(part.name())) {
                    comparisons.merge(
                            table.name(), TableComparison.of(session, part, plan.database()), TableComparison::plus);
                }
            }
        }
        return comparisons;
    }

    /** One result for each table, in order, also after a cancel. It throws only if no table was touched. */
    public static List<TableResult> run(Job job, Plan plan, DorisSession session, Progress progress)
            throws MigrationException {
        // The plan may have been made before the server was known, or the server may have changed since.
        MigrationException.throwAny(plan.blockersOn(job, session.server()));
        if (plan.database().isEmpty()) {
            throw JobCode.NO_DATABASE.failure("");
        }
        return new TableCreator(job, plan, session, new Shared(), progress).createAll();
    }

    private List<TableResult> createAll() throws MigrationException {
        progress.begin(Step.CREATE, "", plan.tables().size());
        prepare(session, job, plan);
        try {
            enterDatabase();
        } catch (MigrationException e) {
            reconnectOnce(e);
            enterDatabase();
        }
        int others = job.isOn(JobKeys.FAIL_FAST)
                ? 0
                : TaskGroup.threadsFor(plan.tables().size()) - 1;
        try (TaskGroup tasks = new TaskGroup(Progress.NONE)) {
            tasks.alongside("create", () -> tasks.together("create", others, this::assist), any -> {
                takeTurns();
                return true;
            });
        }
        return List.copyOf(shared.results.values());
    }

    private void enterDatabase() throws MigrationException {
        if (!session.server().databases().contains(plan.database())
                && plan.tables().stream().anyMatch(table -> !table.hasErrors())) {
            session.execute(CreateTable.database(plan.database()));
        }
        shared.tables = session.tables(plan.database());
    }

    private void assist() {
        try (DorisSession own = session.another()) {
            prepare(own, job, plan);
            new TableCreator(job, plan, own, shared, progress).takeTurns();
        } catch (MigrationException noFurtherConnection) {
            // The first does the work alone.
        }
    }

    private void takeTurns() {
        for (int at; (at = shared.next.getAndIncrement()) < plan.tables().size(); ) {
            TablePlan table = plan.tables().get(at);
            TableRef name = new TableRef(plan.database(), table.name());
            progress.detail(Step.CREATE_TABLE, name.toString());
            TableResult result = shared.stopped
                    ? TableResult.of(name, Status.NOT_RUN, JobCode.STOPPED_EARLY.at(name.toString()))
                    : withChildren(table, attempt(table, name));
            shared.results.put(at, result);
            Code code = result.diagnostics().get(0).code();
            if (STOPPING.contains(code) || (job.isOn(JobKeys.FAIL_FAST) && code.severity() == Severity.ERROR)) {
                shared.stopped = true;
            }
            progress.advance(1);
        }
    }

    /** Lets the session take the plan's names. */
    public static void prepare(DorisSession session, Job job, Plan plan) throws MigrationException {
        if (job.get(TableKeys.UNICODE_NAMES).orElse(false)
                || plan.tables().stream().flatMap(TablePlan::withItsChildren).anyMatch(TablePlan::needsUnicodeSwitch)) {
            session.execute(CreateTable.UNICODE_SWITCH);
        }
    }

    private TableResult withChildren(TablePlan table, TableResult own) {
        TableResult result = own;
        for (Child child : table.children()) {
            result = result.isReady() ? result.plus(attempt(child)) : result;
        }
        return result;
    }

    /** A copy removes the rows of a child that have no parent, so no other table may be taken for one. */
    private TableResult attempt(Child child) {
        TableRef name = new TableRef(plan.database(), child.table().name());
        try {
            return session.has(name) && !ExistingTable.read(session, name).has(Child.POSITION)
                    ? TableResult.of(name, Status.CANNOT_HOLD, child.nameTaken())
                    : attempt(child.table(), name);
        } catch (MigrationException e) {
            return TableResult.of(name, Status.FAILED, e.diagnostic().about(name.toString()));
        }
    }

    private TableResult attempt(TablePlan table, TableRef name) {
        if (table.hasErrors()) {
            return new TableResult(name, Status.NOT_RUN, List.of(), Severity.ERROR.among(table.diagnostics()));
        }
        try {
            return create(table, name)
                    ? TableResult.of(name, Status.CREATED, DorisCode.TABLE_CREATED.at(name.toString()))
                    : reconcile(table, name);
        } catch (MigrationException e) {
            Diagnostic cause = e.diagnostic();
            if (Analyzers.areLackingFor(cause, table)) {
                String statements = String.join("; ", CreateAnalyzer.statements(table.analyzers())) + ";";
                return attempt(table.withBuiltInParsers(), name)
                        .with(PlanCode.ANALYZERS_NOT_CREATED.at(name.toString(), statements));
            }
            Matcher backends = BACKENDS_IN_REFUSAL.matcher(cause.cause());
            return backends.find()
                    ? withFewerReplicas(table, name, backends, cause)
                    : TableResult.of(name, Status.FAILED, cause.about(name.toString()));
        }
    }

    /** A user who may not count the back ends learns their number only from Doris's refusal. */
    private TableResult withFewerReplicas(TablePlan table, TableRef name, Matcher counts, Diagnostic refusal) {
        int replicas = Integer.parseInt(counts.group(1));
        int backends = Integer.parseInt(counts.group(2));
        Job own = job.forIndex(table.source().name());
        if (backends >= replicas
                || own.has(TableKeys.REPLICAS)
                || own.names(TableKeys.PROPERTY).stream().anyMatch(property -> property.startsWith("replication"))) {
            Diagnostic tooFew = DorisCode.TOO_FEW_BACKENDS.at(name.toString(), replicas, backends);
            return TableResult.of(name, Status.FAILED, backends < replicas ? tooFew : refusal);
        }
        return attempt(table.withReplicas(backends), name)
                .with(PlanCode.REPLICAS_REDUCED.at(name.toString(), backends));
    }

    /** False if the table was there already. Looking first serves a user who may use a table but not create one. */
    private boolean create(TablePlan table, TableRef name) throws MigrationException {
        boolean sent = false;
        while (true) {
            try {
                if (sent ? session.has(name) : shared.tables.contains(name.table())) {
                    // Absent before our statement and present after it: only the reply was lost.
                    return sent;
                }
                shared.analyzers.offer(session, table);
                sent = true;
                session.execute(CreateTable.statement(table, name.database()));
                return true;
            } catch (MigrationException e) {
                if (e.is(DorisCode.DORIS_REFUSED)
                        && String.valueOf(e.getCause()).contains("already exists")) {
                    return false;
                }
                reconnectOnce(e);
            }
        }
    }

    private void reconnectOnce(MigrationException cause) throws MigrationException {
        if (!cause.is(DorisCode.DORIS_CONNECTION_LOST) || !mayReconnect) {
            throw cause;
        }
        mayReconnect = false;
        session.reconnect();
        prepare(session, job, plan);
    }

    private TableResult reconcile(TablePlan table, TableRef name) throws MigrationException {
        ExistingTable existing = ExistingTable.read(session, name);
        TableComparison comparison = TableComparison.of(existing, table, name);
        String statements = String.join("; ", comparison.statements()) + ";";
        String subject = name.toString();
        if (comparison.verdict() == TableComparison.Verdict.NEEDS_ALTER && awaitsCopy(existing, table, name)) {
            SchemaChanges.run(session, name, comparison.statements(), progress);
            return result(name, Status.ALTERED, comparison, PlanCode.TABLE_MADE_READY.at(subject, existing.kind()));
        } else if (job.isOn(JobKeys.ALTER) && !comparison.statements().isEmpty()) {
            SchemaChanges.run(session, name, comparison.statements(), progress);
            return result(name, Status.ALTERED, comparison, DorisCode.TABLE_ALTERED.at(subject, statements));
        }
        return switch (comparison.verdict()) {
            case SAME -> result(name, Status.EXISTS, comparison, DorisCode.TABLE_EXISTS.at(subject));
            case CANNOT_HOLD -> {
                String reasons = DiagnosticGroup.of(Severity.ERROR.among(comparison.diagnostics())).stream()
                        .map(DiagnosticGroup::message)
                        .collect(Collectors.joining(" "));
                yield result(name, Status.CANNOT_HOLD, comparison, DorisCode.TABLE_CANNOT_HOLD.at(subject, reasons));
            }
            case NEEDS_ALTER ->
                result(name, Status.NEEDS_ALTER, comparison, DorisCode.TABLE_NEEDS_ALTER.at(subject, statements));
        };
    }

    /** Whether es2doris made it for this source without a copy in mind, and nobody has used it since. */
    private boolean awaitsCopy(ExistingTable existing, TablePlan table, TableRef name) throws MigrationException {
        return table.has(Content.Meta.RESCUED)
                && !existing.has(Content.Meta.RESCUED.columnName())
                && table.comment().startsWith(Comments.TABLE_PREFIX)
                && existing.definition().contains("COMMENT '" + table.comment() + "'")
                && session.firstColumn("SELECT 1 FROM " + name.sql() + " LIMIT 1")
                        .isEmpty();
    }

    private static TableResult result(TableRef name, Status status, TableComparison comparison, Diagnostic summary) {
        List<Diagnostic> diagnostics = new ArrayList<>(comparison.diagnostics());
        diagnostics.removeIf(found -> found.severity() == Severity.ERROR
                || (status == Status.ALTERED && found.code() == DorisCode.EXISTING_LACKS_INDEXES));
        return new TableResult(name, status, comparison.statements(), Lists.concat(List.of(summary), diagnostics));
    }
}
