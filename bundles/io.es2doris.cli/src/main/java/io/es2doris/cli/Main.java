package io.es2doris.cli;

import io.es2doris.core.api.Verb;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Exit codes: 0 success, 1 success with warnings, 2 error. */
public final class Main {
    private static final int ERROR = 2;
    private static final long SECONDS_TO_STOP = 15;
    private static final Pattern OPTION = Pattern.compile("--[a-z_-]*|-[a-zA-Z]?");
    private static final Pattern QUOTED = Pattern.compile("(?s)'(.*?)'(?=[ ,:]|$)");

    static final List<Command> COMMANDS = List.of(
            new CopyCommand(),
            new StatusCommand(),
            new VerifyCommand(),
            new QueryCommand(),
            new FinishCommand(),
            new ReportCommand(),
            new CutoverCommand(),
            new ReconcileCommand(),
            new ViewsCommand(),
            new ExportCommand(),
            ConvertCommand.CONVERT,
            ConvertCommand.BATCH,
            new WizardCommand(),
            new CompletionCommand());

    private Main() {}

    public static void main(String[] arguments) {
        AtomicBoolean cancelled = new AtomicBoolean();
        CountDownLatch finished = new CountDownLatch(1);
        // Ctrl-C cancels, and gives the command time to leave its state in order and say so.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            cancelled.set(true);
            try {
                finished.await(SECONDS_TO_STOP, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
        int code = run(
                new Console(
                        System.in,
                        writer(FileDescriptor.out, "stdout"),
                        writer(FileDescriptor.err, "stderr"),
                        System.getenv(),
                        isTerminal(),
                        cancelled),
                arguments);
        finished.countDown();
        System.exit(code);
    }

    /** UTF-8, except to a terminal, whose encoding Java knows: a Windows console is seldom UTF-8. */
    private static PrintWriter writer(FileDescriptor stream, String name) {
        // Java 17 names it only for a terminal. Later ones always do, and tell a terminal by its console.
        String named = isTerminal() ? System.getProperty(name + ".encoding", "UTF-8") : "UTF-8";
        Charset charset = Charset.forName(System.getProperty("sun." + name + ".encoding", named));
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), charset)));
    }

    /** From Java 22 there may be a console without a terminal. */
    private static boolean isTerminal() {
        Object console = System.console();
        try {
            return console != null
                    && Boolean.TRUE.equals(Class.forName("java.io.Console")
                            .getMethod("isTerminal")
                            .invoke(console));
        } catch (ReflectiveOperationException earlierJava) {
            return true;
        }
    }

    /** Runs one command line and returns its exit code. */
    public static int run(Console console, String... arguments) {
        // Describing all the commands would take a tenth of a second.
        List<Command> named = Lists.filter(
                COMMANDS, command -> arguments.length > 0 && command.name().equals(arguments[0]));
        CommandLine commandLine = Arguments.commandLine(named.isEmpty() ? COMMANDS : named)
                .setOut(console.out())
                .setErr(console.err());
        try {
            if (arguments.length == 0) {
                commandLine.usage(console.err());
                return ERROR;
            }
            ParseResult parsed = commandLine.parseArgs(arguments);
            return CommandLine.printHelpIfRequested(parsed) ? 0 : run(console, new Arguments(parsed));
        } catch (ParameterException e) {
            return misused(
                    console, problem(e), e.getCommandLine().getCommandSpec().qualifiedName());
        } finally {
            console.out().flush();
            console.err().flush();
        }
    }

    private static int misused(Console console, String problem, String command) {
        console.err().println("error " + Texts.oneLine(problem) + " See " + command + " --help.");
        return ERROR;
    }

    /** Picocli quotes every word that it does not know, and the word after a misspelt option may be a password. */
    private static String problem(ParameterException e) {
        if (!(e instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            String message = String.valueOf(e.getMessage()).replaceFirst("(?s)( but found |(?<=':) ).*", "");
            return QUOTED.matcher(message)
                    .replaceAll(word -> Matcher.quoteReplacement("'" + option(word.group(1)) + "'"))
                    .replaceFirst(":?$", ".");
        }
        String word = option(unmatched.getUnmatched().get(0));
        String hint = unmatched.getSuggestions().isEmpty()
                ? ""
                : " Did you mean "
                        + String.join(
                                " or ",
                                unmatched.getSuggestions().stream().limit(3).toList()) + "?";
        return (word.startsWith("-")
                        ? "There is no option " + word + "."
                        : "A word is neither a command nor an option's value; quote values that hold spaces or *, and put -i before a file.")
                + hint;
    }

    /** The name that a word starts with: mysql's -p has the password joined on. */
    private static String option(String word) {
        Matcher name = OPTION.matcher(word);
        return name.lookingAt() ? name.group() : Secrets.HIDDEN;
    }

    /** A job that copies or cuts over is repeated whole when no command is named. */
    private static String usualCommand(Job job) {
        boolean onlyPlans = job.isOn(JobKeys.WARNINGS_ONLY) || job.has(JobKeys.FORMAT);
        return (onlyPlans ? Verb.CONVERT : Verb.of(job)).name().toLowerCase(Locale.ROOT);
    }

    private static int run(Console console, Arguments arguments) {
        Terminal terminal = new Terminal(console, arguments.verbosity());
        Diagnostic problem;
        Throwable cause;
        try {
            Job job = arguments.job(console);

            String name = arguments.command().orElse(usualCommand(job));
            Command command = COMMANDS.stream()
                    .filter(known -> known.name().equals(name))
                    .findFirst()
                    .orElseThrow();
            Optional<Key<?>> missing =
                    command.required().filter(key -> !job.keys().contains(key));
            if (missing.isPresent()) {
                return misused(console, name + " needs " + missing.get().flagIn(name) + ".", "es2doris " + name);
            }
            return switch (command.run(name.equals("wizard") ? job : job.requireVariables(), terminal)) {
                case NOTE -> 0;
                case WARNING -> 1;
                case ERROR -> ERROR;
            };
        } catch (MigrationException e) {
            problem = e.diagnostic();
            cause = e;
        } catch (OutOfMemoryError e) {
            problem = GeneralCode.OUT_OF_MEMORY.at("");
            cause = e;
        } catch (RuntimeException | Error e) {
            // Left alone, the JVM would exit with 1, which means success here.
            problem = GeneralCode.INTERNAL_ERROR.at("", e);
            cause = e;
        }
        terminal.report("", List.of(problem));
        if (terminal.isVerbose()) {
            cause.printStackTrace(console.err());
        }
        return ERROR;
    }
}
