package io.es2doris.core.wizard;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * Something to ask before going on.
 *
 * @param details statements or names to show under the question; may be empty
 * @param action the label of the button that agrees
 */
public record Confirmation(String question, String details, String action) {
    private static final Texts TEXTS = Texts.beside(Confirmation.class);

    static Confirmation of(String key, String details, Object... arguments) {
        return new Confirmation(TEXTS.get("ask." + key, arguments), details, TEXTS.get("ask." + key + ".yes"));
    }

    static String script(List<String> statements) {
        return Lists.join(statements, sql -> sql + ";\n", "");
    }

    /** What to ask before any job writes to these tables. */
    static List<Confirmation> before(Job job, Target target, List<String> tables) {
        List<Confirmation> questions = new ArrayList<>();
        List<String> sql = Lists.concat(job.list(CopyKeys.SQL_BEFORE), job.list(CopyKeys.SQL_AFTER));
        if (!sql.isEmpty()) {
            questions.add(of("sql", script(sql), target.name()));
        }
        if (job.isOn(CopyKeys.APPEND)) {
            questions.add(of("appendIfFilled", String.join("\n", tables)));
        }
        if (target.needsConfirmation()) {
            String key = job.isOn(CopyKeys.ENABLED) ? "productionCopy" : "production";
            questions.add(of(key, String.join("\n", tables), target.name()));
        }
        return questions;
    }
}
