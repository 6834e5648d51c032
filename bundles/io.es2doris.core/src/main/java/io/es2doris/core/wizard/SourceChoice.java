package io.es2doris.core.wizard;

import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Which kind of source the job has. What was typed for another kind is kept for its return, outside the job. */
public final class SourceChoice {
    private static final Set<Key<?>> CHOICE_OF_INDICES =
            Set.of(SourceKeys.INDEX, SourceKeys.PROFILE, SourceKeys.SAMPLE_SIZE, ExportKeys.DICTIONARY);
    private static final Set<Key<?>> USUAL_ACCESS =
            Set.of(SourceKeys.URL, SourceKeys.CLOUD_ID, SourceKeys.USER, SourceKeys.PASSWORD, SourceKeys.CA_CERT);

    private final Settings settings;
    private final Map<SourceKind, Job> otherKinds = new HashMap<>();
    private SourceKind kind = SourceKind.CLUSTER;

    SourceChoice(Settings settings) {
        this.settings = settings;
    }

    public SourceKind kind() {
        return kind;
    }

    public void choose(SourceKind chosen) {
        otherKinds.put(kind, sectionOf(settings.job()));
        put(otherKinds.getOrDefault(chosen, Job.EMPTY));
        kind = chosen;
    }

    /** Takes the source of another job. */
    void use(Job other) {
        choose(SourceKind.of(other));
        put(sectionOf(other));
    }

    private void put(Job section) {
        settings.replace(section.overlay(settings.job().only(key -> !key.isIn("source"))));
    }

    private static Job sectionOf(Job job) {
        return job.only(key -> key.isIn("source"));
    }

    /** Where the source is and how to reach it. */
    Job access() {
        return accessOf(settings.job());
    }

    static Job accessOf(Job job) {
        return sectionOf(job).only(key -> !CHOICE_OF_INDICES.contains(key));
    }

    public boolean isNamed() {
        return SourceKeys.LOCATIONS.stream().anyMatch(settings.job()::has);
    }

    /** Whether a setting is in use that is folded away by default. */
    public boolean hasUnusualAccess() {
        return kind == SourceKind.CLUSTER && !USUAL_ACCESS.containsAll(access().keys());
    }

    boolean hasDocuments() {
        return settings.job().has(SourceKeys.DOCS) || isLive();
    }

    /** Whether it is a cluster's indices, which go on taking writes and may have aliases. */
    public boolean isLive() {
        return isLive(settings.job());
    }

    static boolean isLive(Job job) {
        return SourceKeys.namesCluster(job) && !job.has(SourceKeys.TEMPLATE) && !job.has(SourceKeys.DOCS);
    }
}
