package io.es2doris.core.record;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Secrets;
import java.util.List;
import java.util.stream.Stream;

/** Recorded tables that one job copies, and what it still needs from the user. */
public final class Resumption {
    private final List<String> tables;
    private final Job job;
    private final List<Key<?>> missingSecrets;
    private final List<Diagnostic> doubts;
    private final String code;

    Resumption(List<String> tables, Job job, List<Key<?>> missingSecrets, List<Diagnostic> doubts, String code) {
        this.tables = List.copyOf(tables);
        this.job = job;
        this.missingSecrets = List.copyOf(missingSecrets);
        this.doubts = List.copyOf(doubts);
        this.code = code;
    }

    public List<String> tables() {
        return tables;
    }

    /** As recorded, without secrets: to read, and not to run. */
    public Job settings() {
        return job.only(key -> !key.isSecret());
    }

    /** Of the source, as the job has it. */
    public String address() {
        return addressOf(job);
    }

    static String addressOf(Job job) {
        Stream<String> places = Stream.<Key<?>>of(SourceKeys.DOCS, SourceKeys.URL, SourceKeys.CLOUD_ID)
                .map(job::text);
        String place = places.filter(text -> !text.isEmpty()).findFirst().orElse("");
        return Texts.oneLine(place.equals(job.text(SourceKeys.URL)) ? Secrets.address(place) : place);
    }

    public List<Key<?>> missingSecrets() {
        return missingSecrets;
    }

    /** What the record asks for that the user has not agreed to. */
    public List<Diagnostic> doubts() {
        return doubts;
    }

    /** As {@code trust}, it agrees to these very doubts, and to nothing that is recorded later. */
    public String code() {
        return code;
    }

    /** Errors, unless it can run. */
    public List<Diagnostic> obstacles() {
        Stream<Diagnostic> missing = missingSecrets.stream()
                .map(key ->
                        RecordCode.RECORDED_SECRET_MISSING.at(key.toString(), address(), key.option(), key.variable()));
        return Stream.concat(missing, doubts.stream()).toList();
    }

    /** For these tables alone. It fails while there is an obstacle. */
    public Job job() throws MigrationException {
        MigrationException.throwAny(obstacles());
        return job;
    }
}
