package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.record.Resumption;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Carries out what the user asks for in one database's Migrations view. Each method returns at once. */
public final class Actions {
    private static final Texts TEXTS = Texts.beside(Actions.class);

    @FunctionalInterface
    private interface Work {
        RunReport run(MigrationList.Activity activity, Progress progress) throws MigrationException;
    }

    @FunctionalInterface
    private interface Errand {
        void run(Progress progress) throws MigrationException;
    }

    private final Host host;
    private final SourceSecrets secrets;
    private final MigrationList list;
    private final Dialogs dialogs;

    Actions(Host host, SourceSecrets secrets, MigrationList list, Dialogs dialogs) {
        this.host = host;
        this.secrets = secrets;
        this.list = list;
        this.dialogs = dialogs;
    }

    /** What the wizard's last page has shown, and the user has confirmed. */
    public void start(Preview preview) {
        Migration wizard = preview.migration();
        List<String> replaced = preview.tablesToReplace();
        List<String> others = new ArrayList<>(Lists.map(preview.plan().tables(), TablePlan::name));
        list.comeFrom(wizard, others);
        others.removeAll(Set.copyOf(replaced));
        secrets.remember(wizard.job());
        Map.of(Operation.of(wizard.job()), others, Operation.REBUILD, replaced)
                .forEach((operation, tables) -> launch(
                        operation,
                        Job.EMPTY,
                        tables,
                        (activity, progress) ->
                                run(narrowed(wizard, tables, operation, Job.EMPTY), operation, progress)));
    }

    /**
     * Runs a saved task on the calling thread, and shows it in the view meanwhile. It never replaces a table, whatever
     * its job says.
     *
     * @param log is told each warning as it arises
     */
    public RunReport runTask(String label, Job job, Consumer<String> log, Progress ofHost) {
        Operation operation = Operation.of(job);
        if (list.target().needsConfirmation()
                && !dialogs.confirm(Confirmation.of("task", "", list.target().name(), label))) {
            return RunReport.failed(List.of(), GeneralCode.CANCELLED.at(""));
        }
        list.refresh(ofHost);
        BiConsumer<String, Diagnostic> warned = (table, found) -> log.accept(
                (table.isEmpty() ? "" : table + ": ") + Notice.of(found).text());
        return execute(list.begin(operation, Job.EMPTY, List.of(), warned), ofHost, (any, progress) -> {
            if (job.isOn(CutoverKeys.ENABLED)) {
                log.accept(TEXTS.get("task.noSwap"));
            }
            return run(new Runs(list.doris().with(withSecrets(job)), List.of()), operation, progress);
        });
    }

    /** @param editor the host whose Save Task changes this one */
    public void editTask(Job job, Host editor) {
        errand(progress -> {
            Draft draft = new Draft(editor);
            draft.chooseTarget(Optional.of(list.target()));
            draft.start(withSecrets(job));
            dialogs.edit(draft);
        });
    }

    private Job withSecrets(Job task) throws MigrationException {
        List<Key<?>> missing = Lists.filter(SourceSecrets.keysOf(task), key -> !task.has(key));
        Job copying = task.isOn(CutoverKeys.ENABLED)
                ? task.without(CutoverKeys.ENABLED).with(CopyKeys.ENABLED, true)
                : task;
        return copying.without(JobKeys.DORIS_PASSWORD)
                .overlay(secrets.supply(task, missing, dialogs))
                .requireVariables();
    }

    /** For those of the rows that it fits. */
    public void perform(TableAction action, List<MigrationRow> selected) {
        List<MigrationRow> rows = action.among(selected);
        List<String> tables = Lists.map(rows, MigrationRow::table);
        if (rows.isEmpty()) {
            return;
        }
        MigrationRow first = rows.get(0);
        TableRef table = new TableRef(list.database(), first.table());
        switch (action) {
            case CATCH_UP -> operate(Operation.CATCH_UP, rows, Optional.empty());
            case FOLLOW -> operate(Operation.FOLLOW, rows, Optional.empty());
            case VERIFY -> operate(Operation.VERIFY, rows, Optional.empty());
            case REMOVE_DELETED -> operate(Operation.REMOVE_DELETED, rows, Optional.empty());
            case SWAP_BACK ->
                operate(Operation.SWAP_BACK, rows, Optional.of(Confirmation.of("swapBack", String.join("\n", tables))));
            case HAND_OVER ->
                operate(
                        Operation.HAND_OVER,
                        rows,
                        Optional.of(Confirmation.of(
                                "handOver",
                                String.join("\n", tables),
                                list.target().name())));
            case STOP -> stop(Set.copyOf(tables));
            case SHOW_DIFFERENCES -> dialogs.tell(TEXTS.get("differences.title"), TableDetails.differences(rows));
            case SHOW_REJECTS ->
                errand(progress -> dialogs.show(
                        TEXTS.get("rejects.title", table),
                        TableDetails.rejects(first.status().orElseThrow())));
            case OPEN_DATA -> errand(progress -> openData(table, progress));
            case TRANSLATE -> errand(progress -> dialogs.translate(new QueryEditor(host, resumer(), table, progress)));
            case EDIT_AND_REBUILD -> errand(progress -> edit(first, progress));
            case LOG ->
                errand(progress ->
                        dialogs.tell(TEXTS.get("log.title", table), TableDetails.log(first, host.stateDirectory())));
            case REPORT -> errand(this::report);
        }
    }

    /** For each of the rows that has an offer like this one. */
    public void accept(Offer offer, List<MigrationRow> selected) {
        List<Offer> alike = selected.stream()
                .flatMap(row -> row.offers().stream())
                .filter(other -> other.label().equals(offer.label())
                        && other.operation == offer.operation
                        && other.consent.equals(offer.consent))
                .toList();
        List<String> tables = Lists.map(alike, other -> other.table);
        if (!alike.isEmpty() && Offer.question(alike).map(dialogs::confirm).orElse(true)) {
            operate(offer.operation, offer.consent, tables, table -> list.origin(table)
                    .isPresent());
        }
    }

    private void operate(Operation operation, List<MigrationRow> rows, Optional<Confirmation> question) {
        List<String> tables = Lists.map(rows, MigrationRow::table);
        boolean writes = operation == Operation.CATCH_UP || operation == Operation.FOLLOW;
        Optional<Confirmation> production = Optional.of(Confirmation.of(
                "productionCopy", String.join("\n", tables), list.target().name()));
        if (question.or(() -> production.filter(any -> writes && list.target().needsConfirmation()))
                .map(dialogs::confirm)
                .orElse(true)) {
            operate(operation, Job.EMPTY, tables, this::isUnrecorded);
        }
    }

    private boolean isUnrecorded(String table) {
        return !list.isRecorded(table) && list.origin(table).isPresent();
    }

    /** Tables with different jobs go one after another, except that following has no end, and so takes a run each. */
    private void operate(Operation operation, Job consent, List<String> tables, Predicate<String> fromWizard) {
        launch(operation, consent, tables, (activity, progress) -> {
            RunReport report = RunReport.NONE;
            List<Runs> parts = new ArrayList<>();
            IdentityHashMap<Migration, List<String>> byOrigin = new IdentityHashMap<>();
            List<String> recorded = new ArrayList<>();
            for (String table : tables) {
                (fromWizard.test(table)
                                ? byOrigin.computeIfAbsent(list.origin(table).orElseThrow(), any -> new ArrayList<>())
                                : recorded)
                        .add(table);
            }
            for (Map.Entry<Migration, List<String>> origin : byOrigin.entrySet()) {
                parts.add(narrowed(origin.getKey(), origin.getValue(), operation, consent));
            }
            if (operation == Operation.SWAP_BACK) {
                parts.add(new Runs(list.doris(), recorded));
            } else if (!recorded.isEmpty()) {
                for (Resumption one : resumer().resume(recorded, operation.applyTo(consent), progress)) {
                    if (one.obstacles().isEmpty()) {
                        parts.add(new Runs(list.doris().with(one.job()), one.tables()));
                    } else {
                        report = report.plus(
                                RunReport.failed(one.tables(), one.obstacles().get(0)));
                    }
                }
            }
            while (operation == Operation.FOLLOW && parts.size() > 1) {
                Runs part = parts.remove(1);
                launch(operation, consent, part.tables(), (other, own) -> run(part, operation, own));
                part.tables().forEach(activity.tables()::remove);
            }
            for (Runs part : parts) {
                report = progress.isCancelled() ? report : report.plus(run(part, operation, progress));
            }
            return report;
        });
    }

    private Resumer resumer() {
        return new Resumer(list.doris(), secrets, dialogs);
    }

    /** The wizard's job for some of its tables, with the plan that was shown. */
    private static Runs narrowed(Migration wizard, List<String> tables, Operation operation, Job consent) {
        Plan plan = wizard.shown().orElseThrow();
        Set<String> wanted = Set.copyOf(tables);
        List<TablePlan> some = Lists.filter(plan.tables(), table -> wanted.contains(table.name()));
        Job.Builder names = new Job.Builder();
        if (some.size() < plan.tables().size()) {
            some.forEach(table -> names.put(JobKeys.TABLES.of(table.source().name()), table.name()));
        }
        Job job = operation.applyTo(wizard.job().overlay(names.build()).overlay(consent));
        return new Runs(wizard.with(job).showing(plan.withTables(some)), tables);
    }

    private RunReport run(Runs part, Operation operation, Progress progress) throws MigrationException {
        RunReport report = part.run(operation, dialogs, progress);
        secrets.forgetIfRefused(part.migration().job(), report);
        return report;
    }

    private void launch(Operation operation, Job consent, List<String> tables, Work work) {
        if (!tables.isEmpty()) {
            MigrationList.Activity activity = list.begin(operation, consent, tables, (table, found) -> {});
            host.runInBackground(
                    TEXTS.get("job." + operation, Texts.list(tables, 2)),
                    progress -> execute(activity, progress, work));
        }
    }

    private RunReport execute(MigrationList.Activity activity, Progress ofHost, Work work) {
        RunReport report = RunReport.NONE;
        try {
            Progress refreshing = Progress.of(ofHost::isCancelled, (table, event) -> {
                if (event instanceof Event.Started started && started.step() == Step.FOLLOW && activity.makesTables()) {
                    list.target().refresh(Progress.NONE);
                }
                ofHost.report(table, event);
            });
            report = work.run(activity, activity.board().alongside(refreshing)).only(activity::isNews);
        } catch (MigrationException failure) {
            // A question that was declined leaves the rows as they were.
            boolean declined =
                    failure.is(GeneralCode.CANCELLED) && !activity.tables().isEmpty();
            report = declined ? RunReport.NONE : RunReport.failed(List.copyOf(activity.tables()), failure.diagnostic());
        } catch (RuntimeException | OutOfMemoryError fault) {
            report = RunReport.failed(
                    List.copyOf(activity.tables()), dialogs.unexpected(fault).diagnostic());
        } finally {
            // When the host cancels, it may be closing the connection, or itself.
            boolean mayConnect = !ofHost.isCancelled() && !report.lines().isEmpty();
            List<String> goingOn = list.end(activity, report, mayConnect);
            if (mayConnect && activity.makesTables()) {
                list.target().refresh(Progress.NONE);
            }
            operate(activity.operation(), Job.EMPTY, goingOn, this::isUnrecorded);
        }
        return report;
    }

    /** A run's other tables go on in a new one, where that needs no question. */
    private void stop(Set<String> tables) {
        for (MigrationList.Activity activity : list.runningOn(tables)) {
            List<String> others = Lists.filter(activity.tables(), table -> !tables.contains(table));
            if (others.isEmpty()
                    || activity.operation().isRepeatable()
                    || dialogs.confirm(Confirmation.of("stopAll", String.join("\n", others)))) {
                activity.stopped().addAll(activity.operation().isRepeatable() ? tables : activity.tables());
                activity.board().cancel();
            }
        }
    }

    private void errand(Errand errand) {
        host.runInBackground(TEXTS.get("job.errand"), progress -> {
            try {
                errand.run(progress);
            } catch (MigrationException failure) {
                if (!failure.is(GeneralCode.CANCELLED)) {
                    dialogs.tell(Notice.of(failure.diagnostic()).text(), "");
                }
            }
        });
    }

    private void openData(TableRef table, Progress progress) throws MigrationException {
        if (host.dataEditor().isPresent()) {
            host.dataEditor().get().open(list.target(), table, progress);
        } else {
            dialogs.show(table.toString(), TableDetails.data(list.target(), table, progress));
        }
    }

    /** With the edits of a run that did not succeed, else those of the record. */
    private void edit(MigrationRow row, Progress progress) throws MigrationException {
        List<String> tables = List.of(row.table());
        Operation operation = row.status().isPresent() ? Operation.REBUILD : Operation.CREATE;
        Optional<Migration> origin = list.origin(row.table());
        Draft draft = new Draft(host);
        draft.chooseTarget(Optional.of(list.target()));
        draft.start(
                origin.isPresent()
                        ? narrowed(origin.get(), tables, operation, Job.EMPTY)
                                .migration()
                                .job()
                        : resumer()
                                .resume(tables, operation.applyTo(Job.EMPTY), progress)
                                .get(0)
                                .job());
        dialogs.edit(draft);
    }

    /** It is of the whole database, as a sign-off is. */
    private void report(Progress progress) throws MigrationException {
        Optional<Path> file = dialogs.newFile(list.database() + "-migration.html");
        if (file.isPresent()) {

            Migration reading = list.doris().with(list.doris().job().overlay(secretsOfRecord(progress)));
            FileReport saved =
                    FileReport.of("saved", file.get(), reading.report(file.get(), List.of(), Map.of(), progress));
            dialogs.tell(saved.summary(), saved.findings());
        }
    }

    /** The report lists what was not migrated only if it can ask the cluster, and otherwise says that it could not. */
    private Job secretsOfRecord(Progress progress) throws MigrationException {
        try {
            List<Resumption> jobs = resumer().resume(List.of(), Job.EMPTY, progress);
            // The report takes one set of secrets, which must not go to a second cluster.
            boolean oneCluster =
                    jobs.stream().map(Resumption::address).distinct().count() == 1;
            return jobs.get(0).job().only(key -> oneCluster && key.isSecret() && key.isIn("source"));
        } catch (MigrationException withheld) {
            progress.stopIfCancelled();
            return Job.EMPTY;
        }
    }
}
