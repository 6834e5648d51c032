package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.DiagnosticGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.export.Export;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.SearchNote;
import io.es2doris.core.searches.SearchSettings;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Listing;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A migration while it is being set up. One thread uses it at a time; a method that takes a {@link Progress} does I/O,
 * and no other does.
 */
public final class Draft {
    private static final Texts TEXTS = Texts.beside(Draft.class);
    /** What a loaded job may hold, and the wizard either does not do or does only after asking at the time. */
    private static final Set<Key<?>> NOT_TAKEN = Set.of(
            JobKeys.WARNINGS_ONLY,
            CopyKeys.RESTART,
            CopyKeys.TO_DIR,
            CopyKeys.STATE_DIR,
            CopyKeys.ACCEPT_REMOVAL,
            JobKeys.REOPEN,
            JobKeys.TRUST,
            CutoverKeys.ENABLED,
            CutoverKeys.DELETES,
            CutoverKeys.SWAP_BACK,
            CutoverKeys.ACCEPT_REJECTS,
            ExportKeys.ACCEPT_LOSS);

    private final Host host;
    private final Settings settings = new Settings(Job.EMPTY);
    private final SourceChoice source = new SourceChoice(settings);
    private final Proposals proposals;
    private final RememberedChoices remembered;
    private final Set<String> everSurveyed = new HashSet<>();

    /** Replacing is decided at the time, so it is no part of the job, and nothing that is saved swaps a table. */
    private final Set<String> replaced = new HashSet<>();

    private final Map<String, MigrationStatus> migrated = new HashMap<>();

    private boolean replacesAll;
    private Optional<Target> target;
    private ChosenDoris destination = ChosenDoris.NONE;
    private Checklist indices = new Checklist(Listing.EMPTY, Job.EMPTY);
    private Job listedFor = Job.EMPTY;
    private Survey survey = new Survey(List.of(), List.of());
    private List<String> surveyed = List.of();
    private Job surveyedFor = Job.EMPTY;
    private Optional<Preview> lastPreview = Optional.empty();
    private List<ExportKeys.Kind> exports = List.of();

    public Draft(Host host) {
        this.host = host;
        proposals = new Proposals(host, settings);
        remembered = new RememberedChoices(this);
        List<Target> all = host.targets();
        target = host.chosenTarget().or(() -> all.stream().findFirst().filter(only -> all.size() == 1));
    }

    public Host host() {
        return host;
    }

    public RememberedChoices remembered() {
        return remembered;
    }

    public Settings settings() {
        return settings;
    }

    public Optional<Target> target() {
        return target;
    }

    public Target requireTarget() throws MigrationException {
        return target.orElseThrow(() -> WizardCode.NO_CONNECTION.failure(""));
    }

    public void chooseTarget(Optional<Target> chosen) {
        target = chosen;
    }

    public SourceChoice source() {
        return source;
    }

    /** Starts over from a job. A secret whose variable is not set is left for the user to type. */
    public void start(Job given) throws MigrationException {
        Job taken = given.only(
                        key -> !NOT_TAKEN.contains(key) && (!key.isSecret() || given.has(key) || key.isIn("copy")))
                .requireVariables();
        replaced.clear();
        replacesAll = given.isOn(CutoverKeys.ENABLED);
        source.use(taken);
        settings.replace(replacesAll ? taken.with(CopyKeys.ENABLED, true) : taken);
        taken.byName(JobKeys.TABLES).forEach((name, table) -> settings.type(TableKeys.NAME.forIndex(name), table));
        settings.setEdited(false);
        proposals.startOver(taken);
        listedFor = Job.EMPTY;
    }

    /** Whether closing the wizard would lose something that the user entered. */
    public boolean isEdited() {
        return settings.isEdited() || indices.isEdited();
    }

    public void saveJob(Path file) throws MigrationException {
        JobFile.save(job(), file);
        saved();
    }

    /** With the proposals that a look at the ticked indices brings. */
    public void saveTask(String label, Progress progress) throws MigrationException {
        survey(progress);
        host.tasks().orElseThrow().save(requireTarget(), label, job());
        saved();
    }

    private void saved() {
        settings.setEdited(false);
        indices.saved();
    }

    public void replace(TablePlan table, boolean on) {
        settings.setEdited(true);
        if (on) {
            replaced.add(table.source().name());
        } else {
            replaced.remove(table.source().name());
        }
    }

    private Migration migration(Job job) {
        return Migration.of(job.without(QueryKeys.SEARCHES), target.orElse(JdbcTarget.of(job)), host.stateDirectory());
    }

    /** Says what answers at the address. */
    public String testSource(Progress progress) throws MigrationException {
        progress.begin(Step.READ_SOURCE, "", Progress.UNKNOWN);
        return TEXTS.get("source.reached", migration(settings.job()).describeSource(progress));
    }

    /** Lists what the source offers, and asks the chosen Doris what it is. */
    public void list(Progress progress) throws MigrationException {
        progress.begin(Step.READ_SOURCE, "", Progress.UNKNOWN);
        Job job = settings.job();
        Listing listing = migration(job).list(progress);
        if (listing.entries().isEmpty()) {
            MigrationException.throwAny(listing.diagnostics());
            throw SourceCode.NOTHING_MATCHED.failure("", "*");
        }
        Checklist listed = new Checklist(listing, job);
        inspectDoris(progress);
        Job place = job.only(SourceChoice::isLocation);
        if (place.equals(listedFor)) {
            listed.keep(indices);
        }
        indices = listed;
        listedFor = place;
        surveyedFor = Job.EMPTY;
        target.ifPresent(doris -> proposals.forTarget(doris, remembered.choicesFor(doris)));
        if (canCopy()) {
            proposals.turnOn(CopyKeys.ENABLED);
        }
        migrated.clear();
        destination.migrationsFrom(settings.job(), progress).forEach((table, status) -> {
            migrated.put(status.source(), status);
            indices.markMigrated(status.source(), status.indices(), table);
        });
        remembered.rememberSource();
    }

    private void inspectDoris(Progress progress) throws MigrationException {
        destination = target.isEmpty() ? ChosenDoris.NONE : ChosenDoris.inspect(migration(Job.EMPTY), progress);
        progress.stopIfCancelled();
    }

    public Checklist indices() {
        return indices;
    }

    /** What is wrong with the source, with Doris or with the ticks, though the user can go on. */
    public List<Notice> warnings() {
        List<String> overlapping = settings.job().isOn(JobKeys.MERGE) ? List.of() : indices.overlapping();
        return Stream.concat(
                        destination
                                .problem(Target.Access.CREATE_TABLES)
                                .or(() -> indices.warning)
                                .or(remembered::problem)
                                .map(found -> Notice.warning(Notice.of(found).text()))
                                .stream(),
                        Stream.of(Notice.warning(TEXTS.get("advice.overlap", Texts.list(overlapping, 4))))
                                .filter(notice -> !overlapping.isEmpty()))
                .toList();
    }

    /** What Finish would do with what is ticked. */
    public String summary() {
        Job job = settings.job();
        List<String> names =
                indices.tickedItems().stream().map(Checklist.Item::name).toList();
        String tables = Texts.count(job.isOn(JobKeys.MERGE) ? Math.min(1, names.size()) : names.size());
        String fate = target.isEmpty() || names.isEmpty() ? "ticked" : copies() ? "copy" : "create";
        // A tick may be scrolled or filtered out of sight.
        return TEXTS.get(
                        "summary." + fate,
                        tables,
                        job.text(JobKeys.DATABASE),
                        target.map(Target::name).orElse(""))
                + (names.isEmpty() ? "" : "\n" + TEXTS.get("summary.names", Texts.list(names, 3)));
    }

    /** Whether there are documents, and somewhere to put them. */
    public boolean canCopy() {
        return target.isPresent() && source.hasDocuments();
    }

    public boolean copies() {
        return canCopy() && settings.job().isOn(CopyKeys.ENABLED);
    }

    /** Settings of the copy that do not go together. */
    public Optional<Diagnostic> copyProblem() {
        try {
            Job job = job();
            Migration.of(job.with(
                            CutoverKeys.ENABLED,
                            !lastPreview().tablesToReplace().isEmpty()))
                    .checked();
            for (String name : surveyed) {
                if (!job.onlyFor(name).keys().isEmpty()) {
                    Migration.of(job.forIndex(name)).checked();
                }
            }
            return Optional.empty();
        } catch (MigrationException clash) {
            return Optional.of(clash.diagnostic());
        }
    }

    /** Of all tables. */
    public List<String> timeFields() {
        return lastPreview().plan().tables().stream()
                .flatMap(table -> new TableEdits(settings, table).timeFields().stream())
                .distinct()
                .toList();
    }

    /** Reads and profiles what is ticked, unless that has been done, and plans it. */
    public void survey(Progress progress) throws MigrationException {
        Job job = indices.applyTo(settings.job());
        Job reading = job.only(key ->
                key.isIn("source") || key.isIn("groups") || key.equals(JobKeys.EXCLUDE) || key.equals(JobKeys.MERGE));
        if (!reading.equals(surveyedFor)) {
            progress.begin(Step.READ_SOURCE, "", Progress.UNKNOWN);
            Survey read = migration(job).survey(progress);
            progress.stopIfCancelled();
            if (read.items().isEmpty()) {
                List<DiagnosticGroup> worstFirst = DiagnosticGroup.of(read.diagnostics());
                throw new MigrationException(worstFirst.get(0).first());
            }
            survey = new Survey(read.items(), read.diagnostics());
            surveyedFor = reading.without(ExportKeys.DICTIONARY);
            surveyed = survey.items().stream().map(item -> item.source().name()).toList();
            everSurveyed.addAll(surveyed);
            replaced.addAll(replacesAll ? surveyed : List.of());
            replacesAll = false;
            // A job that was loaded says for itself what its tables are.
            surveyed.stream()
                    .filter(name -> !indices.followsJob())
                    .flatMap(name -> Stream.ofNullable(migrated.get(name)))
                    .forEach(proposals::adopt);

            // The wizard names each table by itself, so a loaded job's one name becomes that of its one table.
            if (surveyed.size() == 1 && job.has(JobKeys.TABLE_NAME)) {
                settings.propose(TableKeys.NAME.forIndex(surveyed.get(0)), List.of(job.text(JobKeys.TABLE_NAME)));
            }
            // A dictionary that a loaded job names would otherwise overrule the grid.
            settings.replace(settings.job()
                    .without(ExportKeys.DICTIONARY, JobKeys.TABLE_NAME)
                    .overlay(read.edits()));
            exports = Stream.of(ExportKeys.Kind.values())
                    .filter(format -> Export.offers(job, format))
                    .toList();
        }
        if (job.has(QueryKeys.SEARCHES)) {
            shapeBy(job.value(QueryKeys.SEARCHES), any -> {});
        }
        lastPreview = Optional.of(planner().get());
    }

    /** The plan is of the whole job, but only what the searches add becomes a setting. */
    private void shapeBy(Path searches, Consumer<Diagnostic> findings) throws MigrationException {
        Job whole = job();
        RequestFile file = SearchSettings.read(searches, whole);
        file.diagnostics().forEach(findings);
        Job shaped = SearchSettings.apply(whole, file, survey, destination.server(), findings);
        settings.replace(settings.job().without(QueryKeys.SEARCHES).overlay(shaped.only(key -> key.isIn("indices"))));
        settings.setEdited(true);
    }

    /** Gives the tables the indexes and columns that the searches in a file need. */
    public FileReport importSearches(Path file, Progress progress) throws MigrationException {
        List<Diagnostic> findings = new ArrayList<>();
        shapeBy(file, findings::add);
        survey(progress);
        List<Diagnostic> asked =
                Lists.filter(lastPreview().plan().allDiagnostics(), found -> found.code() instanceof SearchNote);
        return FileReport.of(asked.isEmpty() ? "searchesNeedNothing" : "searches", file, Lists.concat(asked, findings));
    }

    /** The job that Finish runs, and that repeats it when saved. */
    public Job job() {
        Set<String> unticked = new HashSet<>(everSurveyed);
        surveyed.forEach(unticked::remove);
        boolean copies = copies();
        Settings whole = new Settings(indices.applyTo(settings.job()).only(key -> {
            boolean ofCopy = key.isIn("copy") || key.isIn("verify") || key.isIn("cutover");
            boolean ofUnticked =
                    key.isIn("indices") && unticked.contains(key.path().get(1));
            return !ofUnticked && (key.equals(CutoverKeys.VIEWS) ? source.isLive() : copies || !ofCopy);
        }));
        // A recorded job chooses its sources by naming their tables, and the user may have renamed one since.
        for (String name : whole.job().names(JobKeys.TABLES)) {
            whole.job()
                    .get(TableKeys.NAME.forIndex(name))
                    .ifPresent(table -> whole.type(JobKeys.TABLES.of(name), table));
        }
        destination.target().map(Target::login).ifPresent(login -> {
            whole.type(JobKeys.EXECUTE, "true");
            whole.type(JobKeys.DORIS_HOST, login.host());
            whole.type(JobKeys.DORIS_PORT, String.valueOf(login.port()));
            whole.type(JobKeys.DORIS_USER, login.user());
            whole.type(JobKeys.DORIS_PASSWORD, login.password());
        });
        return whole.job();
    }

    /** Plans the job as it is now; the planning itself may be left to another thread. */
    public Supplier<Preview> planner() {
        Job job = job();
        Survey read = survey;
        ChosenDoris doris = destination;
        Set<String> toReplace = Set.copyOf(replaced);
        // A table that is only created is still the one that a later copy wants.
        Job planned = source.hasDocuments() ? job.with(CopyKeys.ENABLED, true) : job;
        return () -> new Preview(job, plan(planned, read, toReplace, doris), toReplace, doris, Optional.empty());
    }

    /** A table that stays keeps its shape, and one that is rebuilt gets today's. */
    private static Plan plan(Job job, Survey survey, Set<String> replaced, ChosenDoris doris) {
        Plan plan = Plan.of(job, survey, doris.server());
        if (replaced.isEmpty()) {
            return plan;
        }
        Plan anew = Plan.of(job.with(CutoverKeys.ENABLED, true), survey, doris.server());
        return plan.withTables(Lists.map(
                plan.tables(),
                table -> replaced.contains(table.source().name())
                        ? anew.tableOf(table.source()).orElse(table)
                        : table));
    }

    /** The plan of the last {@link #survey}, to show until a newer one is ready. */
    public Preview lastPreview() {
        return lastPreview.orElseThrow();
    }

    /** The plan for Finish, against Doris as it is now. */
    public Preview checkedPreview(Progress progress) throws MigrationException {
        inspectDoris(progress);
        survey(progress);
        Preview checked = lastPreview().compared(progress);
        progress.stopIfCancelled();
        lastPreview = Optional.of(checked);
        target.filter(doris -> checked.blocker().isEmpty())
                .ifPresent(doris -> remembered.rememberTarget(doris, proposals.choices()));
        return checked;
    }

    /** The formats that fit this source. */
    public List<ExportKeys.Kind> exports() {
        return exports;
    }

    /** @param pipeline the user's own, for Logstash */
    public PendingExport export(ExportKeys.Kind format, Optional<Path> pipeline, Progress progress)
            throws MigrationException {
        // The consent is asked for each time, by the confirmations, and so never becomes part of the job.
        Job job = job().with(ExportKeys.ACCEPT_LOSS, true);
        Migration accepting = migration(
                pipeline.isPresent()
                        ? job.with(ExportKeys.LOGSTASH_FILE, pipeline.get().toString())
                        : job);
        // These ask the cluster for its pipelines and policies, and follow the table that a copy has made.
        boolean readsAgain = format.isFeed() || format == ExportKeys.Kind.RETENTION;
        Export export = readsAgain
                ? accepting.export(format, progress)
                : accepting.export(format, survey, destination.server());
        return new PendingExport(export, planner().get().plan());
    }

    /** Takes the names, types and comments of an edited dictionary as settings. */
    public FileReport importDictionary(Path workbook, Progress progress) throws MigrationException {
        List<Diagnostic> findings = new ArrayList<>();
        settings.replace(migration(settings.job()).withDictionary(workbook, survey, findings::add));
        survey(progress);
        return FileReport.of("dictionary", workbook, findings);
    }
}
