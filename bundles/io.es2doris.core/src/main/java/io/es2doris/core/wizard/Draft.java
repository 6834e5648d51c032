package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Listing;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A migration while it is being set up. It does no I/O: {@link DraftReader} and {@link DraftFiles} do that for it. One
 * thread uses it at a time.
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

    final Proposals proposals;

    private final Host host;
    private final Settings settings = new Settings(Job.EMPTY);
    private final SourceChoice source = new SourceChoice(settings);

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

    void saved() {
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

    Migration migration(Job job) {
        return Migration.of(job.without(QueryKeys.SEARCHES), target.orElse(JdbcTarget.of(job)), host.stateDirectory());
    }

    ChosenDoris destination() {
        return destination;
    }

    void setDestination(ChosenDoris inspected) {
        destination = inspected;
    }

    /** The ticks stay if the source is where it was. */
    void takeListing(Listing listing) {
        Checklist listed = new Checklist(listing, settings.job());
        Job place = settings.job().only(SourceChoice::isLocation);
        if (place.equals(listedFor)) {
            listed.keep(indices);
        }
        indices = listed;
        listedFor = place;
        surveyedFor = Job.EMPTY;
        migrated.clear();
    }

    void markMigrated(TableRef table, MigrationStatus status) {
        migrated.put(status.source(), status);
        indices.markMigrated(status.source(), status.indices(), table);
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
        List<String> names = Lists.map(indices.tickedItems(), Checklist.Item::name);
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

    /** The settings, with what is ticked as their source. */
    Job ticked() {
        return indices.applyTo(settings.job());
    }

    private static Job reading(Job job) {
        return job.only(key ->
                key.isIn("source") || key.isIn("groups") || key.equals(JobKeys.EXCLUDE) || key.equals(JobKeys.MERGE));
    }

    boolean needsSurvey() {
        return !reading(ticked()).equals(surveyedFor);
    }

    Survey survey() {
        return survey;
    }

    /** @param read of what is {@link #ticked} */
    void takeSurvey(Survey read, List<ExportKeys.Kind> fitting) {
        Job job = ticked();
        survey = new Survey(read.items(), read.diagnostics());
        exports = fitting;
        surveyedFor = reading(job).without(ExportKeys.DICTIONARY);
        surveyed = Lists.map(survey.items(), item -> item.source().name());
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
    }

    /** The job that Finish runs, and that repeats it when saved. */
    public Job job() {
        Set<String> unticked = new HashSet<>(everSurveyed);
        surveyed.forEach(unticked::remove);
        boolean copies = copies();
        Settings whole = new Settings(ticked().only(key -> {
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

    /** The plan of the last survey, to show until a newer one is ready. */
    public Preview lastPreview() {
        return lastPreview.orElseThrow();
    }

    void setPreview(Preview planned) {
        lastPreview = Optional.of(planned);
    }

    /** The formats that fit this source. */
    public List<ExportKeys.Kind> exports() {
        return exports;
    }
}
