package io.es2doris.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class HelpTest {
    @Test
    void aFirstRunNeedsOnlyTheTopOfTheCopyHelp() {
        String help = Arguments.commandLine(Main.COMMANDS)
                .getSubcommands()
                .get("copy")
                .getUsageMessage();
        String top = help.substring(0, help.indexOf("What the command does:"));

        assertEquals(
                2,
                top.lines().filter(line -> line.startsWith("  es2doris copy ")).count(),
                top);
        assertTrue(
                top.contains("--es-url=")
                        && top.contains("--doris-db,")
                        && top.lines().count() < 24,
                top);
    }

    @Test
    void theCommandsFitOnTheFirstScreen() {
        String help = Arguments.commandLine(Main.COMMANDS).getUsageMessage();

        assertTrue(help.lines().count() < 30, help);
        Main.COMMANDS.forEach(command -> assertTrue(help.contains("  " + command.name() + " "), command.name()));
    }

    @Test
    void everyOptionIsUnderOneHeading() {
        Arguments.commandLine(Main.COMMANDS)
                .getSubcommands()
                .values()
                .forEach(command -> assertEquals(
                        command.getCommandSpec().options().size(),
                        command.getUsageMessage()
                                .lines()
                                .filter(line -> line.matches("  (-\\w, |    )--.*"))
                                .count(),
                        command.getCommandName()));
    }
}
