package io.es2doris.core.job;

import io.es2doris.core.copy.load.Sessions;
import io.es2doris.core.copy.row.ValueLimits;
import io.es2doris.core.copy.verify.Verification;
import io.es2doris.core.copy.verify.Verifier;
import io.es2doris.core.copy.verify.VerifyOptions;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.Server;
import io.es2doris.core.plan.TablePlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compares a job's tables with its source. It writes to neither, and throws only if nothing could start or it is
 * cancelled; a table that cannot be compared has not passed.
 *
 * @param diagnostics those of the job as a whole; each table has its own
 */
public record Verify(List<Verification> tables, List<Diagnostic> diagnostics) {
    private static final int USUAL_SAMPLE = 1000;

    public Verify {
        tables = List.copyOf(tables);
        diagnostics = List.copyOf(diagnostics);
    }

    /** Opens the source and plans by itself, as the copy did. */
    public static Verify run(Job job, Target target, Path stateDirectory, Progress progress) throws MigrationException {
        Job copied = Copy.checked(job);
        try (Origin origin = Origin.open(copied, target.route(), progress);
                Sessions sessions = new Sessions(target, new CopySettings(copied).loadTimeout())) {
            Server server = sessions.once(DorisSession::server, progress);
            Plan plan = Plan.of(copied, origin.survey(copied, progress), Optional.of(server));
            return run(
                    copied, plan, CopyPlans.pinned(copied, origin, plan, target, stateDirectory), sessions, progress);
        }
    }

    private static Verify run(Job job, Plan plan, List<CopyPlans.Copied> copies, Sessions sessions, Progress progress)
            throws MigrationException {
        List<Verification> tables = new ArrayList<>();

        for (CopyPlans.Copied copy : copies) {
            TablePlan table = copy.table();
            try {

                requirePlanned(table);
                VerifyOptions asked = options(job, table).withRejects(copy.rejected(), copy.rejectsFile());
                VerifyOptions options = asked.withOtherRows(asked.otherRows() || copy.otherRows())
                        .withRetired(copy.retired());
                tables.add(sessions.repeatable(
                        session ->
                                new Verifier(session, table, plan.database(), copy.documents(), options).run(progress),
                        new CopySettings(job).patience(),
                        progress));
            } catch (MigrationException e) {
                if (e.is(GeneralCode.CANCELLED)) {
                    throw e;
                }

                tables.add(Verification.failed(new TableRef(plan.database(), table.name()), e.diagnostic()));
            }
            if (job.isOn(JobKeys.FAIL_FAST) && !tables.get(tables.size() - 1).passed()) {
                break;
            }
        }
        // What forbids creating tables, such as too few back ends, is no obstacle to reading them.
        return new Verify(
                tables,
                plan.diagnostics().stream()
                        .filter(found -> !plan.blockers().contains(found))
                        .toList());
    }

    private static void requirePlanned(TablePlan table) throws MigrationException {
        for (Diagnostic found : table.diagnostics()) {
            if (found.isError()) {
                throw new MigrationException(found);
            }
        }
    }

    /** What the job asks of one table's verification. Each call draws another sample. */
    public static VerifyOptions options(Job job, TablePlan table) {
        int sample = job.isOn(VerifyKeys.EVERYTHING)
                ? VerifyOptions.EVERYTHING
                : job.get(VerifyKeys.SAMPLE).orElse(USUAL_SAMPLE);
        ValueLimits limits = new CopySettings(job).limits(table);
        boolean otherRows = job.isOn(VerifyKeys.OTHER_ROWS)
                || job.isOn(CopyKeys.APPEND)
                || job.get(CopyKeys.PART).filter(part -> !part.isWhole()).isPresent();
        return VerifyOptions.of(sample, ThreadLocalRandom.current().nextLong(), limits)
                .withOtherRows(otherRows);
    }

    public boolean passed() {
        return severity() != Severity.ERROR;
    }

    public Severity severity() {
        return Severity.worstOf(
                Stream.concat(diagnostics.stream(), tables.stream().flatMap(table -> table.diagnostics().stream()))
                        .toList());
    }

    /** Plain text: each table's verdict and findings. */
    public String report() {
        return tables.stream().map(Verification::report).collect(Collectors.joining());
    }
}
