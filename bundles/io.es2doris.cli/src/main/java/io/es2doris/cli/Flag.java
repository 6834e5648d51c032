package io.es2doris.cli;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.Key;
import io.es2doris.core.text.Secrets;
import java.util.List;

/**
 * A key's option in one command.
 *
 * @param names none for the word that follows the command
 * @param label names its value in the help; empty for a switch, which turns its key from the default
 */
record Flag(List<String> names, String label, Key<?> key, String help) {
    static Flag of(Key<?> key, String command) {
        List<String> words = List.of(key.flagIn(command).split(",? ", -1));
        List<String> names = words.stream().filter(word -> word.startsWith("-")).toList();
        return new Flag(names, String.join("", words.subList(names.size(), words.size())), key, key.help(command));
    }

    /** A list's values add up. For a key with a free step, such as a property's, each is NAME=VALUE. */
    Job settings(List<String> values) throws MigrationException {
        if (label.isEmpty()) {
            return Job.EMPTY.with(key, String.valueOf(!Boolean.parseBoolean(key.usual())));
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
            if (pair.length < 2
                    || pair[0].isEmpty()
                    || (key.isIn("copy") && !Secrets.start(pair[0]).equals(pair[0]))) {
                throw JobCode.BAD_VALUE.failure("", names.get(0), Secrets.start(value), "NAME=VALUE");
            }
            all = all.plus(Job.EMPTY.with(key.of(pair[0]), pair[1]));
        }
        return all;
    }
}
