package io.es2doris.cli;

import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;

/** The headings of a command's help, in their order. */
enum OptionGroup {
    FIRST("To begin with", List.of()),
    DORIS("Reaching Doris", Flags.DORIS),
    OWN("What the command does", List.of()),
    SOURCE("Choosing the source", Flags.SOURCE),
    DOCUMENTS("Choosing documents", Lists.concat(Flags.SUBSET, List.of(CopyKeys.PART))),
    TABLES("Shaping the tables", Flags.TABLE),
    CLUSTER("Reaching the cluster", Flags.CLUSTER),
    LOADING("Loading, and how fast", Flags.LOADING),
    GENERAL("General", List.of(CopyKeys.STATE_DIR));

    private final String heading;

    private final List<Key<?>> keys;

    OptionGroup(String heading, List<Key<?>> keys) {
        this.heading = heading;
        this.keys = keys;
    }

    private static OptionGroup of(OptionSpec option, Command command) {
        if (!(option.userObject() instanceof Flag flag)) {
            return GENERAL;
        }
        boolean inExample = command.examples().stream()
                .flatMap(line -> Stream.of(line.split("[ ,]")))
                .anyMatch(flag.names()::contains);
        OptionGroup usual = Stream.of(values())
                .filter(group -> group.keys.contains(flag.key()))
                .findFirst()
                .orElse(OWN);
        // Where no source is read, the table's name only picks one that is recorded.
        boolean picks = usual == TABLES && !command.flags().contains(SourceKeys.URL);
        return inExample && usual != DORIS ? FIRST : picks ? OWN : usual;
    }

    static String render(Help help, Command command) {
        Map<OptionGroup, List<OptionSpec>> groups = new TreeMap<>();
        help.commandSpec().options().forEach(option -> groups.computeIfAbsent(
                        of(option, command), any -> new ArrayList<>())
                .add(option));
        StringBuilder text = new StringBuilder();
        groups.forEach((group, options) -> text.append(help.createHeading("%n" + group.heading + ":%n"))
                .append(help.optionListExcludingGroups(options)));
        return text.toString();
    }
}
