package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Secrets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Which kind of source the job has. What was typed for another kind is kept for its return, outside the job. */
public final class SourceChoice {
    public enum Kind {
        CLUSTER,
        FILE,
        FOLDER,
        TEXT
    }

    private static final Set<Key<?>> CHOICE_OF_INDICES =
            Set.of(SourceKeys.INDEX, SourceKeys.PROFILE, SourceKeys.SAMPLE_SIZE, ExportKeys.DICTIONARY);
    private static final Set<Key<?>> USUAL_ACCESS =
            Set.of(SourceKeys.URL, SourceKeys.CLOUD_ID, SourceKeys.USER, SourceKeys.PASSWORD, SourceKeys.CA_CERT);

    private final Settings settings;
    private final Map<Kind, Job> otherKinds = new HashMap<>();
    private Kind kind = Kind.CLUSTER;

    SourceChoice(Settings settings) {
        this.settings = settings;
    }

    public Kind kind() {
        return kind;
    }

    public void choose(Kind chosen) {
        otherKinds.put(kind, sectionOf(settings.job()));
        put(otherKinds.getOrDefault(chosen, Job.EMPTY));
        kind = chosen;
    }

    /** Takes the source of another job. */
    void use(Job other) {
        boolean files = other.has(SourceKeys.FILE) || (other.has(SourceKeys.DOCS) && !SourceKeys.namesCluster(other));
        Kind local = other.has(SourceKeys.DIR) ? Kind.FOLDER : files ? Kind.FILE : Kind.CLUSTER;
        choose(other.has(SourceKeys.TEXT) ? Kind.TEXT : local);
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
        return !settings.job().only(SourceChoice::isLocation).keys().isEmpty();
    }

    /** Documents need no mapping beside them. */
    static boolean isLocation(Key<?> key) {
        return SourceKeys.LOCATIONS.contains(key) || key.equals(SourceKeys.DOCS);
    }

    boolean hasDocuments() {
        return isLive() || settings.job().has(SourceKeys.DOCS);
    }

    /** Whether a setting is in use that is folded away by default. */
    public boolean hasUnusualAccess() {
        return kind == Kind.CLUSTER && !USUAL_ACCESS.containsAll(access().keys());
    }

    /** Offers to trust the certificate that is in the way; not one that has changed, which is not one click away. */
    public boolean trust(MigrationException failure, Predicate<Confirmation> agrees) {
        Optional<String> trusted =
                failure instanceof ClusterException refused && !refused.is(ClusterCode.CLUSTER_CERT_CHANGED)
                        ? refused.fingerprint()
                        : Optional.empty();
        return trusted.filter(print -> agrees.test(
                        Confirmation.of("trust", print, failure.diagnostic().cause())))
                .filter(print -> settings.type(SourceKeys.CA_FINGERPRINT, print).isEmpty())
                .isPresent();
    }

    /** Whether it is a cluster's indices, which go on taking writes and may have aliases. */
    public boolean isLive() {
        return isLive(settings.job());
    }

    static boolean isLive(Job job) {
        return SourceKeys.namesCluster(job) && !job.has(SourceKeys.TEMPLATE) && !job.has(SourceKeys.DOCS);
    }

    /** The cluster's, fit to show and to compare. */
    static String address(Job job) {
        return job.has(SourceKeys.URL)
                ? Secrets.address(job.text(SourceKeys.URL)).replaceFirst("/+$", "")
                : job.text(SourceKeys.CLOUD_ID);
    }
}
