package io.es2doris.cli;

import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.JobKeys;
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
    OWN("What the command does", List.of()),
    SOURCE(
            "Choosing the source",
            List.of(
                    SourceKeys.FILE,
                    SourceKeys.DIR,
                    SourceKeys.DOCS,
                    SourceKeys.URL,
                    SourceKeys.CLOUD_ID,
                    SourceKeys.INDEX,
                    SourceKeys.TEMPLATE,
                    SourceKeys.DYNAMIC,
                    SourceKeys.ENCODING,
                    SourceKeys.DOCS_ENCODING,
                    SourceKeys.HEADER,
                    JobKeys.EXCLUDE,
                    JobKeys.MERGE)),
    DOCUMENTS(
            "Choosing documents",
            List.of(CopyKeys.QUERY, CopyKeys.TIME_FIELD, CopyKeys.FROM, CopyKeys.TO, CopyKeys.PART)),
    TABLES("Shaping the tables", Lists.concat(Flags.TABLE, List.of(SourceKeys.PROFILE, SourceKeys.SAMPLE_SIZE))),
    CLUSTER("Reaching the cluster", Flags.SOURCE),
    DORIS("Reaching Doris", Flags.DORIS),
    LOADING("Loading, and how fast", CopyCommand.LOADING),
    GENERAL("General", List.of(CopyKeys.STATE_DIR));

    private final String heading;
    /** One that is in two groups belongs to the earlier. */
    private final List<Key<?>> keys;

    OptionGroup(String heading, List<Key<?>> keys) {
        this.heading = heading;
        this.keys = keys;
    }

    private static OptionGroup of(OptionSpec option, Command command) {
        if (!(option.userObject() instanceof Flag flag)) {
            return GENERAL;
        }
        return command.firstFlags().contains(flag.key())
                ? FIRST
                : Stream.of(values())
                        .filter(group -> group.keys.contains(flag.key()))
                        .findFirst()
                        .orElse(OWN);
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
