package io.es2doris.cli;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParseResult;

/** Describes the commands to picocli, and turns what it parsed into a job. */
final class Arguments {
    private static final String JOB_FILE = "--job-file";
    private static final String TABLE_PROPERTIES = "--table-properties";

    /** Those before the command, then those after it. */
    private final List<ParseResult> levels;

    Arguments(ParseResult parsed) {
        levels = parsed.hasSubcommand() ? List.of(parsed, parsed.subcommand()) : List.of(parsed);
    }

    static CommandLine commandLine(List<Command> commands) {
        CommandSpec root = spec(ConvertCommand.CONVERT).name("es2doris");
        root.usageMessage()
                .description(
                        "Move Elasticsearch and OpenSearch indices into Apache Doris.",
                        "",
                        "Print the table for a mapping:",
                        "  es2doris -i mapping.json",
                        "Copy an index, and check every document:",
                        "  es2doris copy --es-url http://localhost:9200 --es-index orders --doris-host doris1 --doris-db shop")
                .synopsisSubcommandLabel("[COMMAND]")
                .commandListHeading("%nCommands:%n")
                .footer(
                        "%nes2doris COMMAND --help lists a command's options. With no command, those of convert apply.",
                        "Exit codes: 0 success, 1 success with warnings, 2 error.")
                .sectionMap()
                .remove(UsageMessageSpec.SECTION_KEY_OPTION_LIST);
        commands.forEach(command -> root.addSubcommand(command.name(), spec(command)));
        // A value such as @timestamp names no file of arguments.
        return new CommandLine(root)
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setAbbreviatedOptionsAllowed(true)
                .setUnmatchedOptionsAllowedAsOptionParameters(true);
    }

    private static CommandSpec spec(Command command) {
        CommandSpec spec = CommandSpec.create()
                .name(command.name())
                .version("es2doris "
                        + Objects.requireNonNullElse(
                                Arguments.class.getPackage().getImplementationVersion(), "(unpackaged)"));
        spec.usageMessage()
                .description(Lists.concat(List.of(command.description()), command.examples())
                        .toArray(String[]::new))
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(110)
                .longOptionsMaxWidth(32);
        spec.usageMessage()
                .sectionMap()
                .put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, help -> OptionGroup.render(help, command));
        spec.addOption(
                valued("FILE", "A job file; flags win over it.", "-f", JOB_FILE).build());
        spec.addOption(
                valued("FILE|YAML", "Keys of the job file's table section; may be repeated.", "-c", TABLE_PROPERTIES)
                        .build());
        for (Key<?> key : command.flags()) {
            Flag flag = Flag.of(key, command.name());
            String[] names = flag.names().toArray(String[]::new);
            if (names.length == 0) {
                spec.addPositional(PositionalParamSpec.builder()
                        .arity("0..1")
                        .index("0")
                        .type(String.class)
                        .paramLabel(flag.label())
                        .description(flag.help())
                        .userObject(flag)
                        .build());
            } else {
                spec.addOption(
                        (flag.label().isEmpty() ? plain(flag.help(), names) : valued(flag.label(), flag.help(), names))
                                .userObject(flag)
                                .build());
            }
        }
        return spec.addOption(plain("Print every diagnostic, and stack traces.", "-v", "--verbose")
                        .build())
                .addOption(
                        plain("Print only results and errors.", "-q", "--quiet").build())
                .addOption(plain("Print the version.", "--version")
                        .versionHelp(true)
                        .build())
                .addOption(plain("Print this help.", "-h", "--help")
                        .usageHelp(true)
                        .build());
    }

    private static OptionSpec.Builder plain(String help, String... names) {
        return OptionSpec.builder(names).type(boolean.class).description(help);
    }

    private static OptionSpec.Builder valued(String label, String help, String... names) {
        return OptionSpec.builder(names)
                .type(List.class)
                .auxiliaryTypes(String.class)
                .arity("1")
                .hideParamSyntax(true)
                .paramLabel(label)
                .description(help);
    }

    Optional<String> command() {
        return levels.stream().skip(1).map(level -> level.commandSpec().name()).findFirst();
    }

    Terminal.Verbosity verbosity() {
        return has("--verbose")
                ? Terminal.Verbosity.VERBOSE
                : has("--quiet") ? Terminal.Verbosity.QUIET : Terminal.Verbosity.NORMAL;
    }

    private boolean has(String option) {
        return levels.stream().anyMatch(level -> level.hasMatchedOption(option));
    }

    private List<String> values(String option) {
        return levels.stream()
                .filter(level -> level.hasMatchedOption(option))
                .flatMap(level -> level.matchedOption(option).originalStringValues().stream())
                .toList();
    }

    /** Flags win over -c, a later -c over an earlier one, and those over the job file. */
    Job job(Console console) throws MigrationException {
        Job job = Job.EMPTY;
        for (String file : values(JOB_FILE)) {
            job = job.plus(JobFile.load(
                    Job.EMPTY.with(SourceKeys.FILE, file).get(SourceKeys.FILE).orElseThrow(), console.environment()));
        }
        for (String settings : values(TABLE_PROPERTIES)) {
            job = job.overriddenBy(JobFile.tableSection(settings, console.environment()));
        }
        job = job.overriddenBy(flags(job));
        if (job.text(JobKeys.OUTPUT_FILE).equals("-")) {
            job = job.without(JobKeys.OUTPUT_FILE);
        }
        if (job.text(SourceKeys.FILE).equals("-")) {
            job = job.overlay(Job.EMPTY.with(SourceKeys.TEXT, TextFiles.read("stdin", console.in())));
        }
        for (Key<String> secret : List.of(SourceKeys.PASSWORD, JobKeys.DORIS_PASSWORD)) {
            String value = console.environment().get(secret.secretVariable());
            if (value != null
                    && !job.keys().contains(secret)
                    && (job.has(SourceKeys.USER) || !secret.equals(SourceKeys.PASSWORD))) {
                job = job.with(secret, value);
            }
        }
        return job;
    }

    private Job flags(Job below) throws MigrationException {
        // By their first names, since an option may stand both before and after the command.
        Map<String, Flag> given = new LinkedHashMap<>();
        Map<String, List<String>> values = new HashMap<>();
        for (ParseResult level : levels) {
            for (ArgSpec matched : new LinkedHashSet<>(level.matchedArgs())) {
                if (matched.userObject() instanceof Flag flag) {
                    String name =
                            flag.names().isEmpty() ? flag.label() : flag.names().get(0);
                    given.put(name, flag);
                    values.computeIfAbsent(name, any -> new ArrayList<>()).addAll(matched.originalStringValues());
                }
            }
        }
        List<String> places = given.values().stream()
                .filter(flag -> SourceKeys.LOCATIONS.contains(flag.key()))
                .map(flag -> flag.names().get(0))
                .toList();
        if (places.size() > 1) {
            throw JobCode.SEVERAL_SOURCES.failure("", String.join(", ", places));
        }
        Job flags = Job.EMPTY;
        for (Map.Entry<String, Flag> flag : given.entrySet()) {
            flags = flags.plus(flag.getValue().settings(values.getOrDefault(flag.getKey(), List.of())));
        }

        // With no command, -o is batch's if the source is one of batch's.
        Job all = below.overlay(flags);
        String output = flags.text(JobKeys.OUTPUT_FILE);
        if (command().isEmpty()
                && !output.isEmpty()
                && !output.matches(".*\\.(sql|json)")
                && (SourceKeys.namesCluster(all) || all.has(SourceKeys.DIR))) {
            return flags.without(JobKeys.OUTPUT_FILE).with(JobKeys.OUTPUT_DIR, output);
        }
        return flags;
    }
}
