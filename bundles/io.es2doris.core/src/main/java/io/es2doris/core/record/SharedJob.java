package io.es2doris.core.record;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Form;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.Subset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a job says of all its tables, without secrets.
 *
 * @param text a job file
 * @param byName whether its sources are chosen by their names, which it then leaves to its tables
 */
record SharedJob(String text, boolean byName) {
    private static final Pattern LASTING = Pattern.compile("(?s)(source|table|groups|copy)\\..*|exclude|merge"
            + "|doris\\.version|output\\.table_prefix|cutover\\.(add_columns|views)");
    /** Consent, and where things are on one machine. Mirroring has its own place, and its own consent. */
    private static final Set<String> LEFT_OUT = Stream.<Key<?>>of(
                    CopyKeys.APPEND,
                    CopyKeys.RESTART,
                    CopyKeys.FOLLOW,
                    CopyKeys.VERIFY,
                    CopyKeys.STATE_DIR,
                    CopyKeys.TO_DIR,
                    CopyKeys.ACCEPT_REMOVAL,
                    CopyKeys.MIRROR_DELETES)
            .map(Key::general)
            .collect(Collectors.toSet());

    /** Applied to what is read as well, since somebody else may have written it. */
    static Job lasting(Job job) {
        return job.only(key -> LASTING.matcher(key.general()).matches() && !LEFT_OUT.contains(key.general()));
    }

    /** Whether naming the source is enough to get it again, as it is not for a family. */
    static boolean isChosenByName(Job job, String source) {
        return SourceKeys.namesCluster(job)
                && !job.has(SourceKeys.DOCS)
                && !job.isOn(JobKeys.MERGE)
                && !job.has(JobKeys.GROUP.of(source));
    }

    static SharedJob of(Job job, boolean byName) throws MigrationException {
        Job shared = lasting(job.with(CopyKeys.ENABLED, true))
                .only(key -> !key.isIn("indices") && !(byName && (key.isIn("groups") || key.equals(SourceKeys.INDEX))));
        for (Key<?> key : shared.keys()) {
            if (key.form().equals(Form.PATH) && shared.has(key)) {
                shared = shared.with(
                        key, Path.of(shared.text(key)).toAbsolutePath().toString());
            }
        }
        return new SharedJob(JobFile.text(shared.sorted()), byName);
    }

    static Job parse(String text, Map<String, String> environment) throws MigrationException {
        return text.isEmpty() ? Job.EMPTY : lasting(JobFile.parse(RecordTable.NAME, text, environment));
    }

    /** Follows from its contents, so that a table's {@link Origin} stands for one job and no other. */
    String name() {
        return Trust.digest(byName, text);
    }

    Origin originOf(Job job, String address, String source, List<String> indices) throws MigrationException {
        Job own = lasting(job.about(source));
        return new Origin(
                address,
                source,
                indices,
                Subset.of(job.forIndex(source)).fingerprint(),
                name(),
                own.keys().isEmpty() ? "" : JobFile.text(own.sorted()));
    }
}
