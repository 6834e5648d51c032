package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Target;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** What Finish will do, for the wizard's last page. */
public record ImportSummary(String headline, List<TableSummary> tables, List<Notice> notices) {
    private static final Texts TEXTS = Texts.beside(ImportSummary.class);

    public static ImportSummary of(Preview preview) {
        List<TableSummary> tables =
                Lists.map(preview.plan().tables(), table -> TableSummary.of(preview, preview.job(), table));
        List<Diagnostic> found = Stream.concat(preview.comparisonFailure().stream(), preview.all(preview::own))
                .filter(one -> one.severity() != Severity.NOTE)
                .toList();
        return new ImportSummary(headline(preview), tables, Lists.concat(steps(preview), Notice.all(found)));
    }

    private static String headline(Preview preview) {
        Plan plan = preview.plan();
        boolean copies = preview.job().isOn(CopyKeys.ENABLED);
        String connection = preview.destination().target().map(Target::name).orElse("");
        String where = TEXTS.get(
                copies ? "outlook.copy" : "outlook.create",
                Texts.count(plan.tables().size()),
                plan.database(),
                connection);
        return !copies
                ? where
                : where
                        + total(preview, "outlook.documents", Profile::documents, Texts::count)
                        + total(preview, "outlook.size", Profile::bytes, Texts::bytes);
    }

    /** Nothing unless every table has the figure. */
    private static String total(
            Preview preview, String key, Function<Profile, OptionalLong> figure, LongFunction<String> form) {
        List<TablePlan> tables = preview.plan().tables();
        List<OptionalLong> figures =
                tables.stream().map(preview.plan()::profile).map(figure).toList();
        boolean narrowed = tables.stream()
                .anyMatch(table -> !TableSummary.subset(preview.job(), table).isEmpty());
        String sum =
                form.apply(figures.stream().flatMapToLong(OptionalLong::stream).sum());
        return figures.contains(OptionalLong.empty()) ? "" : " " + TEXTS.get(key, TableSummary.bound(sum, narrowed));
    }

    private static List<Notice> steps(Preview preview) {
        Job job = preview.job();
        List<Notice> steps = new ArrayList<>();
        preview.destination()
                .target()
                .filter(Target::needsConfirmation)
                .ifPresent(target -> steps.add(Notice.warning(TEXTS.get("outlook.production", target.name()))));
        if (!preview.destination().databases().contains(preview.plan().database())) {
            steps.add(
                    Notice.note(TEXTS.get("outlook.newDatabase", preview.plan().database())));
        }
        List<String> children = preview.plan().tables().stream()
                .flatMap(table -> table.children().stream())
                .map(child -> child.table().name())
                .toList();
        if (!children.isEmpty()) {
            steps.add(Notice.note(TEXTS.get("outlook.children", Texts.list(children, 5))));
        }
        if (job.isOn(CopyKeys.ENABLED)) {
            String check =
                    !job.isOn(CopyKeys.VERIFY) ? "unverified" : job.has(VerifyKeys.SAMPLE) ? "sampled" : "verify";
            String text = TEXTS.get("outlook." + check);
            steps.add(check.equals("verify") ? Notice.note(text) : Notice.warning(text));
        }
        BiConsumer<Boolean, String> when =
                (holds, key) -> steps.addAll(holds ? List.of(Notice.note(TEXTS.get(key))) : List.of());
        when.accept(job.isOn(CutoverKeys.VIEWS), "outlook.views");
        when.accept(job.has(CopyKeys.SQL_BEFORE) || job.has(CopyKeys.SQL_AFTER), "outlook.sql");
        when.accept(job.isOn(CopyKeys.MIRROR_DELETES), "outlook.mirror");
        when.accept(job.isOn(CopyKeys.FOLLOW), "outlook.follow");
        return steps;
    }
}
