package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One table of a job at a glance. A figure that the profile does not have is empty.
 *
 * @param fate what Finish does with it
 * @param subset which of its source's documents are copied
 */
public record TableSummary(
        String table, String fate, String source, String key, String subset, String documents, String size) {
    private static final Texts TEXTS = Texts.beside(TableSummary.class);

    public static TableSummary of(Preview preview, Job job, TablePlan table) {
        Profile profile = preview.plan().profile(table);
        String subset = subset(job, table);
        boolean copies = job.isOn(CopyKeys.ENABLED);
        return new TableSummary(
                table.name(),
                TEXTS.get("fate." + fate(preview, table, copies)),
                source(table.source()),
                table.layout().model() + " (" + String.join(", ", table.layout().keys()) + ")",
                !copies ? "" : subset.isEmpty() ? TEXTS.get("subset.all") : subset,
                copies ? bound(text(profile.documents(), Texts::count), !subset.isEmpty()) : "",
                copies ? bound(text(profile.bytes(), Texts::bytes), !subset.isEmpty()) : "");
    }

    private static String source(Source source) {
        return source.indices().size() == 1
                ? source.indices().get(0)
                : TEXTS.get("source.several", source.name(), source.indices().size());
    }

    private static String fate(Preview preview, TablePlan table, boolean copies) {
        if (preview.replaces(table)) {
            return "replace";
        } else if (preview.needsAlter(table)) {
            return !preview.job().isOn(JobKeys.ALTER) ? "unaltered" : copies ? "alterAndCopy" : "alter";
        } else if (preview.existing().containsKey(table.name())) {
            return copies ? "copyInto" : "keep";
        }
        return copies ? "fill" : "create";
    }

    /** Empty for all of them. */
    static String subset(Job job, TablePlan table) {
        Job own = job.forIndex(table.source().name());
        String from = own.has(CopyKeys.FROM) ? own.text(CopyKeys.FROM) + " \u2264 " : "";
        String to = own.has(CopyKeys.TO) ? " < " + own.text(CopyKeys.TO) : "";
        return Stream.of(own.text(CopyKeys.QUERY), from + own.text(CopyKeys.TIME_FIELD) + to)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
    }

    /** The profile is of the whole source. */
    static String bound(String figure, boolean narrowed) {
        return narrowed && !figure.isEmpty() ? TEXTS.get("subset.atMost", figure) : figure;
    }

    static String text(OptionalLong figure, LongFunction<String> form) {
        return figure.isPresent() ? form.apply(figure.getAsLong()) : "";
    }
}
