package io.es2doris.core.settings;

import io.es2doris.core.diagnostic.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Optional;

/** The {@code copy} section. */
public final class CopyKeys {
    public enum LoadRoute {
        /** Stream Load, or INSERT if the front end's HTTP port cannot be reached. */
        AUTO,
        STREAM_LOAD,
        INSERT
    }

    private static final Texts TEXTS = Texts.beside(CopyKeys.class);
    private static final long HEAP_PER_READER = 32 << 20;
    /** Following is unattended, and should outlast the restart of a server. */
    private static final int FOLLOWING_RETRY_SECONDS = 900;

    private static final Form<Integer> SECONDS = Form.number(1, 86_400);
    private static final Form<Integer> THREADS = Form.number(1, 64);
    private static final Form<Integer> POSITIVE = Form.number(1, Integer.MAX_VALUE);

    /** Whether the job copies documents, so that its tables are planned for a copy. */
    public static final Key<Boolean> ENABLED = Key.at("copy.enabled", Form.FLAG);

    public static final Key<String> QUERY = Key.at("copy.query", Form.TEXT).flag("--query QUERY");
    public static final Key<String> TIME_FIELD =
            Key.at("copy.time_field", Form.TEXT).flag("--time-field FIELD");
    public static final Key<Instant> FROM = Key.at("copy.from", Form.parsed(TEXTS.get("form.time"), CopyKeys::time))
            .flag("--from TIME");
    public static final Key<Instant> TO = Key.at("copy.to", FROM.form()).flag("--to TIME");
    public static final Key<Part> PART =
            Key.at("copy.part", Form.of(TEXTS.get("form.part"), Part::parse)).flag("--part K/N");
    public static final Key<LoadRoute> ROUTE = Key.at("copy.route", Form.choice(List.of(LoadRoute.values())))
            .flag("--route auto|stream_load|insert")
            .byDefault("auto");
    public static final Key<List<String>> LOAD_URLS =
            Key.at("copy.load_urls", Form.LIST).flag("--load-url ADDRESS");
    public static final Key<List<String>> BACKENDS =
            Key.at("copy.backends", Form.LIST).flag("--backend ADDRESS");
    public static final Key<Path> TO_DIR = Key.at("copy.to_dir", Form.PATH).flag("--to-dir DIR");
    public static final Key<Path> STATE_DIR =
            Key.at("copy.state_dir", Form.PATH).flag("--state-dir DIR");
    public static final Key<Integer> BATCH_ROWS =
            Key.at("copy.batch_rows", POSITIVE).flag("--batch-rows N").byDefault("1000000");
    public static final Key<Integer> BATCH_MB =
            Key.at("copy.batch_mb", Form.number(1, 4096)).flag("--batch-mb N").byDefault("48");
    public static final Key<Integer> VALUE_LIMIT_MB =
            Key.at("copy.value_limit_mb", Form.number(1, 2047)).flag("--value-limit-mb N");
    /** By default enough that a distant cluster's latency is hidden behind the conversion of other pages. */
    public static final Key<Integer> READERS =
            Key.at("copy.readers", THREADS).flag("--readers N").byDefault("6");

    public static final Key<Integer> LOADERS =
            Key.at("copy.loaders", THREADS).flag("--loaders N").byDefault("3");
    public static final Key<Integer> RATE_LIMIT =
            Key.at("copy.rate_limit", POSITIVE).flag("--rate-limit N");
    public static final Key<Integer> LOAD_TIMEOUT =
            Key.at("copy.load_timeout", SECONDS).flag("--load-timeout SECONDS").byDefault("600");
    public static final Key<Integer> RETRY_FOR =
            Key.at("copy.retry_for", SECONDS).flag("--retry-for SECONDS").byDefault("45");
    public static final Key<String> LABEL_PREFIX = Key.at(
                    "copy.label_prefix",
                    Form.of(TEXTS.get("form.label"), Optional::of).where(text -> text.matches("[-_A-Za-z0-9]{1,48}")))
            .flag("--label-prefix TEXT")
            .byDefault("es2doris");
    public static final Key<String> LOAD_PROPERTY =
            Key.at("copy.load_properties.*", Form.TEXT).flag("--load-property NAME=VALUE");
    public static final Key<List<String>> SQL_BEFORE =
            Key.at("copy.sql_before", Form.LIST).flag("--sql-before SQL");
    public static final Key<List<String>> SQL_AFTER =
            Key.at("copy.sql_after", Form.LIST).flag("--sql-after SQL");
    public static final Key<Boolean> APPEND = Key.at("copy.append", Form.FLAG).flag("--append");
    public static final Key<Boolean> RESTART = Key.at("copy.restart", Form.FLAG).flag("--restart");
    public static final Key<Boolean> VERIFY =
            Key.at("copy.verify", Form.FLAG).flag("--no-verify").byDefault("true");
    public static final Key<Boolean> MIRROR_DELETES =
            Key.at("copy.mirror_deletes", Form.FLAG).flag("--mirror-deletes");
    /** Consent for one run. */
    public static final Key<Boolean> ACCEPT_REMOVAL =
            Key.at("copy.accept_removal", Form.FLAG).flag("--accept-removal");

    public static final Key<Boolean> FOLLOW = Key.at("copy.follow", Form.FLAG).flag("--follow");
    public static final Key<Integer> FOLLOW_INTERVAL = Key.at("copy.follow_interval", SECONDS)
            .flag("--follow-interval SECONDS")
            .byDefault("5");
    public static final Key<String> CATCH_UP_FIELD =
            Key.at("copy.catch_up_field", Form.TEXT).flag("--catch-up-field FIELD");
    public static final Key<Integer> CATCH_UP_OVERLAP = Key.at(
                    "copy.catch_up_overlap", Form.number(0, Integer.MAX_VALUE))
            .flag("--catch-up-overlap SECONDS")
            .byDefault("300");

    private CopyKeys() {}

    public static Part part(Job job) {
        return job.get(PART).orElse(Part.WHOLE);
    }

    /** The default gives way to a small heap. */
    public static int readers(Job job) {
        long affordable = Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_PER_READER);
        return job.get(READERS).orElse((int) Math.min(affordable, job.value(READERS)));
    }

    public static Duration retryFor(Job job) {
        return Duration.ofSeconds(
                job.isOn(FOLLOW) && !job.has(RETRY_FOR) ? FOLLOWING_RETRY_SECONDS : job.value(RETRY_FOR));
    }

    /** An ISO date or time, in UTC unless it says otherwise. Never "now", which would move between runs. */
    private static Instant time(String text) {
        String iso = text.strip().replace(' ', 'T');
        if (!iso.contains("T")) {
            return LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        TemporalAccessor time =
                DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
        return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
    }
}
