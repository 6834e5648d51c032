package io.es2doris.core.cutover;

import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Names;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Lists;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * One rebuild of a table. Its names follow from its id, and its table carries a mark, so that Doris itself can always
 * say which table is which.
 *
 * @param id when it began, in UTC; later builds have higher ones
 * @param mark unlike that of any other build
 * @param settings a digest of the table settings that it began with
 * @param children the live names of the child tables that it makes or puts aside
 */
public record Build(String table, long id, String mark, String settings, Phase phase, List<String> children) {
    /** Of a table without children. */
    public Build(String table, long id, String mark, String settings, Phase phase) {
        this(table, id, mark, settings, phase, List.of());
    }

    public enum Phase {
        BUILDING,
        /** Its table is not to be used. */
        ABANDONED,
        /** The statement may have been sent. */
        SWAPPING,
        /** Live, with the last catch-up still to do. */
        SWAPPED,
        DONE,
        SWAPPING_BACK,
        SWAPPED_BACK
    }

    private static final DateTimeFormatter ID =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    static Build begin(String table, long after, String settings, List<String> children) {
        return new Build(
                table,
                Math.max(after + 1, Long.parseLong(ID.format(Instant.now()))),
                "build " + HexFormat.of().toHexDigits(new SecureRandom().nextLong()),
                settings,
                Phase.BUILDING,
                children);
    }

    /** Where the builds of a journal's table are kept. */
    public static Path folderBeside(Path journal) {
        return journal.resolveSibling(journal.getFileName() + ".cutover");
    }

    List<Build> withItsChildren() {
        return Lists.concat(List.of(this), Lists.map(children, this::ofChild));
    }

    Build ofChild(String child) {
        return new Build(child, id, mark, settings, phase);
    }

    /** The name of the rebuilt table while it is not live. */
    public String staging() {
        return beside("_new_");
    }

    /** The name of the former table while the rebuilt one is live. */
    public String kept() {
        return beside("_old_");
    }

    /** Long names that differ only near their ends must stay apart when they are shortened. */
    private String beside(String role) {
        return Names.TABLE.legal(table + role + id, true);
    }

    /** The plan of the staging table. The mark is a column's comment, since the table's own is the user's. */
    public TablePlan stage(TablePlan plan) {
        List<Column> columns = Lists.map(
                plan.columns(),
                column -> column.content() == Content.Meta.ID
                        ? column.withComment(column.comment() + ", " + mark)
                        : column);
        return plan.withColumns(columns)
                .named(staging())
                .withChildren(Lists.map(
                        plan.children(),
                        child -> child.with(ofChild(child.table().name()).stage(child.table()))));
    }
}
