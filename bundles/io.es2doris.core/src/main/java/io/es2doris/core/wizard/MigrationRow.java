package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.record.StatusColumn;
import io.es2doris.core.settings.Job;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One table in the Migrations view: what the record says, and what this session knows besides.
 *
 * @param job to read, and not to run
 * @param live of the run that is at work on it here
 */
public record MigrationRow(
        String table,
        Job job,
        Optional<MigrationStatus> status,
        Optional<ProgressBoard> live,
        Optional<LastRun> outcome) {
    private static final Texts TEXTS = Texts.beside(MigrationRow.class);

    /** A notice that is worded only if it is read: the severities of a thousand rows are wanted several times a second. */
    private record Remark(Severity severity, Supplier<String> text) {}

    boolean is(Predicate<MigrationStatus> test) {
        return status.filter(test).isPresent();
    }

    public boolean isRunningHere() {
        return live.isPresent();
    }

    /** As {@code es2doris status} prints it. */
    public String cell(StatusColumn column) {
        Optional<String> lag = live.filter(any -> column == StatusColumn.LAG)
                .flatMap(board -> board.lag(table))
                .map(Texts::time);
        return column == StatusColumn.TABLE
                ? table
                : lag.or(() -> status.map(column::text)).orElse("");
    }

    /** What is being done, or else how the last run ended. */
    public String progress() {
        return live.map(board -> board.text(table))
                .or(() -> outcome.map(last -> last.line().result()))
                .or(() -> status.flatMap(MigrationStatus::holder).map(holder -> TEXTS.get("row.holder", holder)))
                .or(() -> status.map(MigrationStatus::problem).map(Advice::inText))
                .orElse("");
    }

    boolean matches(String wanted) {
        return wanted.isEmpty()
                || Stream.of(StatusColumn.TABLE, StatusColumn.SOURCE, StatusColumn.STATE, StatusColumn.VERDICT)
                        .anyMatch(
                                column -> cell(column).toLowerCase(Locale.ROOT).contains(wanted));
    }

    public Severity severity() {
        if (live.isPresent()) {
            return live.get().isHeldUp()
                    ? Severity.WARNING
                    : Severity.worstOf(live.get().found(table));
        }
        Stream<Severity> known = Stream.concat(
                outcome.map(last -> last.line().severity()).stream(), remarks().map(Remark::severity));
        return known.max(Comparator.naturalOrder()).orElse(Severity.NOTE);
    }

    /** All that there is to say of it. */
    public List<Notice> notices(boolean named) {
        return named ? Lists.map(notices(), this::naming) : notices();
    }

    private Notice naming(Notice notice) {
        String subject = notice.text().split(": ", 2)[0];
        boolean namesIt = subject.equals(table) || subject.endsWith("." + table);
        return namesIt ? notice : new Notice(notice.severity(), notice.field(), table + ": " + notice.text());
    }

    private List<Notice> notices() {
        if (live.isPresent()) {
            Notice doing = new Notice(live.get().isHeldUp() ? Severity.WARNING : Severity.NOTE, "", progress());
            return Lists.concat(List.of(doing), Notice.all(live.get().found(table)));
        }
        List<Notice> notices = new ArrayList<>();
        outcome.map(LastRun::line).ifPresent(line -> {
            notices.addAll(Notice.all(line.diagnostics()));
            Notice summary = Notice.note(line.summary().isEmpty() ? line.result() : line.summary());
            notices.add(line.done() ? 0 : notices.size(), summary);
        });
        remarks().forEach(remark -> notices.add(new Notice(remark.severity, "", remark.text.get())));
        return notices;
    }

    private Stream<Remark> remarks() {
        return status.stream().flatMap(known -> remarks(known).stream());
    }

    private List<Remark> remarks(MigrationStatus known) {
        List<Remark> remarks = new ArrayList<>();
        boolean failed = known.state() == MigrationStatus.State.FAILED;
        if (failed && outcome.isEmpty()) {
            remarks.add(new Remark(Severity.ERROR, () -> TEXTS.get("row.failed", Advice.inText(known.problem()))));
        } else if (known.state() == MigrationStatus.State.STOPPED) {
            // One who has just pressed Stop needs no warning of it.
            boolean meant = outcome.filter(last -> last.line().done()).isPresent();
            remarks.add(new Remark(
                    meant ? Severity.NOTE : Severity.WARNING,
                    () -> TEXTS.get(known.followed() ? "row.wasFollowing" : "row.stopped")));
        }
        known.holder().ifPresent(holder -> remarks.add(new Remark(Severity.NOTE, () -> TEXTS.get("row.held", holder))));
        Severity ofVerdict = known.verdict().isPresent()
                ? known.severity()
                : known.state().isRunning() ? Severity.NOTE : Severity.WARNING;
        remarks.add(new Remark(failed ? Severity.NOTE : ofVerdict, () -> TableDetails.verdict(known)));
        known.children().forEach(child -> remarks.add(new Remark(Severity.NOTE, () -> TEXTS.get("row.child", child))));
        if (known.rebuildWaits()) {
            remarks.add(new Remark(Severity.WARNING, () -> TEXTS.get("row.rebuildWaits")));
        }
        if (known.rejected() > 0) {
            remarks.add(new Remark(Severity.WARNING, () -> TEXTS.get("row.rejected", Texts.count(known.rejected()))));
        }
        if (!known.rescued().isEmpty()) {
            remarks.add(new Remark(
                    Severity.NOTE,
                    () -> TEXTS.get("row.rescued", Texts.list(known.rescued().keySet(), 5))));
        }
        String origin = known.mirrorsDeletes() ? "row.mirrored" : "row.from";
        remarks.add(
                new Remark(Severity.NOTE, () -> TEXTS.get(origin, known.address(), Texts.list(known.indices(), 5))));
        return remarks;
    }

    public List<Offer> offers() {
        List<Offer> offers = outcome.map(Offer::after).orElse(List.of());
        return live.isPresent()
                ? List.of()
                : offers.isEmpty() && is(MigrationStatus::rebuildWaits)
                        ? List.of(Offer.toResumeRebuild(table))
                        : offers;
    }
}
