package io.es2doris.core.wizard;

import io.es2doris.core.api.Narrator;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The latest progress of a run, table by table, for a view to read at its own pace; and the view's way to cancel it. */
public final class ProgressBoard {
    private static final Texts TEXTS = Texts.beside(ProgressBoard.class);
    private static final String WHOLE_RUN = "";

    /** One table's step, or the whole run's. */
    private static final class Line extends Narrator {
        private String step = "";
        private String detail = "";
        private long total;
        private long done;

        @Override
        public boolean isCancelled() {
            return false;
        }

        @Override
        protected void showStep(String text, long newTotal) {
            step = text;
            detail = "";
            total = newTotal;
            done = 0;
        }

        @Override
        protected void showWork(long units) {
            done += units;
        }

        @Override
        protected void showDetail(String text) {
            detail = text;
        }

        String text() {
            String share = total > 0 ? Math.min(100, done * 100 / total) + "% " : "";
            return share + step + (step.isEmpty() || detail.isEmpty() ? "" : ": ") + detail;
        }
    }

    private final Map<String, Line> lines = new HashMap<>();
    private final Set<String> compared = new HashSet<>();
    /** By table, then by code and field, so that a newer count takes the place of the last. */
    private final Map<String, Map<List<Object>, Diagnostic>> found = new HashMap<>();
    /** By table, when it last had all that its source showed, in the clock's nanoseconds. */
    private final Map<String, Long> currentAt = new HashMap<>();

    /** By table, the documents read since following began. */
    private final Map<String, Long> followed = new HashMap<>();

    private final BiPredicate<String, Diagnostic> isNews;
    private final BiConsumer<String, Diagnostic> firstSeen;
    private Optional<Diagnostic> obstacle = Optional.empty();
    private boolean following;
    private volatile boolean cancelled;

    /** @param firstSeen is told each warning and error once, as it arises, with its table */
    ProgressBoard(BiPredicate<String, Diagnostic> isNews, BiConsumer<String, Diagnostic> firstSeen) {
        this.isNews = isNews;
        this.firstSeen = firstSeen;
    }

    void cancel() {
        cancelled = true;
    }

    /** Reports here and to the host; either can cancel. */
    Progress alongside(Progress host) {
        return Progress.of(() -> cancelled || host.isCancelled(), (table, event) -> {
            note(table, event);
            host.report(table, event);
        });
    }

    private synchronized void note(String table, Event event) {
        if (event instanceof Event.Found news) {
            news.diagnostics().stream()
                    .filter(one -> one.severity() != Severity.NOTE && isNews.test(table, one))
                    .forEach(one -> keep(table, one));
        } else if (event instanceof Event.Retrying retry) {
            obstacle = Optional.of(retry.cause());
        } else if (event instanceof Event.Lagging lagging) {
            obstacle = Optional.of(lagging.obstacle());
        } else if (event instanceof Event.Followed round) {
            currentAt.put(table, Clock.SYSTEM.nanos() - round.lag().toNanos());
        } else if (event instanceof Event.RoundEnded round && following) {
            obstacle = Optional.empty();
            followed.merge(table, round.read(), Long::sum);
        } else if (event instanceof Event.Compared) {
            compared.add(table);
            lines.remove(table);
        } else if (!(event instanceof Event.Turn)) {
            obstacle = Optional.empty();
            if (event instanceof Event.Started started && table.equals(WHOLE_RUN)) {
                following = started.step() == Step.FOLLOW;
            }
            lines.computeIfAbsent(table, first -> new Line()).report(table, event);
        }
    }

    private void keep(String table, Diagnostic one) {
        if (found.computeIfAbsent(table, first -> new LinkedHashMap<>()).put(List.of(one.code(), one.field()), one)
                == null) {
            firstSeen.accept(table, one);
        }
    }

    /** Those that it has heard of. */
    synchronized Set<String> tables() {
        return Stream.concat(lines.keySet().stream(), compared.stream())
                .filter(table -> !table.equals(WHOLE_RUN))
                .collect(Collectors.toSet());
    }

    /** What the run is doing for a table. */
    synchronized String text(String table) {
        String own = lines.containsKey(table) ? lines.get(table).text() : "";
        String whole = lines.containsKey(WHOLE_RUN) ? lines.get(WHOLE_RUN).text() : "";
        if (cancelled) {
            return TEXTS.get("run.stopping");
        } else if (obstacle.isPresent()) {
            return TEXTS.get("run.retrying", obstacle.get().cause());
        } else if (following) {
            return TEXTS.get("run.following", Texts.count(followed.getOrDefault(table, 0L)));
        } else if (!own.isEmpty()) {
            return own;
        }
        return compared.contains(table)
                ? TEXTS.get("run.compared")
                : lines.size() > 1 ? TEXTS.get("run.waiting") : whole.isEmpty() ? TEXTS.get("run.starting") : whole;
    }

    /** The warnings and errors so far, of a table and of the whole run. Following is the cure for being behind. */
    synchronized List<Diagnostic> found(String table) {
        return Stream.of(table, WHOLE_RUN)
                .flatMap(name -> found.getOrDefault(name, Map.of()).values().stream())
                .filter(one -> !following || one.code() != VerifyCode.VERIFY_BEHIND)
                .toList();
    }

    /** Newer than the record's, once following has been through a round. */
    synchronized Optional<Duration> lag(String table) {
        return Optional.ofNullable(currentAt.get(table))
                .map(at -> Duration.ofSeconds(Clock.SYSTEM.since(at).toSeconds()));
    }

    synchronized boolean isHeldUp() {
        return obstacle.isPresent();
    }
}
