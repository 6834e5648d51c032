package io.es2doris.cli;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.job.Job;
import io.es2doris.core.job.JobCode;
import io.es2doris.core.job.Key;
import io.es2doris.core.text.Secrets;
import java.util.List;

/**
 * A command-line option, which sets one key of the job.
 *
 * @param names none for the word that follows the command
 * @param label names its value in the help; empty for a switch
 * @param constant what a switch sets its key to
 */
record Flag(List<String> names, String label, Key<?> key, String constant, String help) {
    /** From a synopsis such as {@code -i, --input FILE}. For a list key it may be repeated. */
    static Flag of(String synopsis, Key<?> key, String help) {
        int space = synopsis.lastIndexOf(' ');
        return new Flag(
                List.of(synopsis.substring(0, space).split(", ", -1)), synopsis.substring(space + 1), key, "", help);
    }

    static Flag on(String name, Key<Boolean> key, String help) {
        return new Flag(List.of(name), "", key, "true", help);
    }

    static Flag off(String name, Key<Boolean> key, String help) {
        return new Flag(List.of(name), "", key, "false", help);
    }

    static Flag positional(String label, Key<?> key, String help) {
        return new Flag(List.of(), label, key, "", help);
    }

    /** A list's values add up. For a key with a free step, such as a property's, each is NAME=VALUE. */
    Job settings(List<String> values) throws MigrationException {
        if (label.isEmpty()) {
            return Job.EMPTY.with(key, constant);
        }
        if (!key.path().contains("")) {
            List<String> taken =
                    key.form().isList() ? values : values.stream().distinct().toList();
            if (taken.size() > 1 && !key.form().isList()) {
                throw JobCode.VALUE_REPEATED.failure("", names.isEmpty() ? label : names.get(names.size() - 1));
            }
            return Job.EMPTY.with(key, taken);
        }
        Job all = Job.EMPTY;
        for (String value : values) {
            String[] pair = value.split("=", 2);
            if (pair.length < 2 || pair[0].isEmpty() || !Secrets.start(pair[0]).equals(pair[0])) {
                throw JobCode.BAD_VALUE.failure("", names.get(0), Secrets.start(value), "NAME=VALUE");
            }
            all = all.plus(Job.EMPTY.with(key.of(pair[0]), pair[1]));
        }
        return all;
    }
}
