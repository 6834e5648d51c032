package io.es2doris.core.cutover;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.types.Model;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's definition as Doris prints it, to be run again with changes. So it keeps whatever its owner has altered. */
record ShownDefinition(String text) {
    private static final String SEQUENCE =
            "\"function_column.sequence_col\" = \"" + Content.Meta.SEQ_NO.columnName() + "\",\n";
    private static final String PROPERTIES = "\nPROPERTIES (\n";
    private static final Pattern PARTITION = Pattern.compile("(?m)^\\(?PARTITION `?(\\w+)`? VALUES ");

    /**
     * The last write wins, and need not name our columns. Only the id of a UNIQUE table stays required, since rows without
     * one would overwrite each other.
     */
    ShownDefinition forOwnWriters(TablePlan table) {
        String open = text.replace(SEQUENCE, "").replace(",\n" + SEQUENCE.replace(",\n", "\n"), "\n");
        List<String> indices = table.source().indices();
        for (Content.Meta meta : EnumSet.range(Content.Meta.ID, Content.Meta.TYPE)) {
            if (meta != Content.Meta.ID
                    || table.layout().model() != Model.UNIQUE
                    || !table.layout().keys().contains(meta.columnName())) {
                String usual = meta == Content.Meta.INDEX
                                && indices.size() == 1
                                && indices.get(0).matches("[\\w.-]+")
                        ? indices.get(0)
                        : "";
                open = open.replaceFirst("(" + line(meta) + " NOT NULL)(?! DEFAULT)", "$1 DEFAULT \"" + usual + "\"");
            }
        }
        return new ShownDefinition(open);
    }

    /** The highest {@code _seq_no} wins again. */
    ShownDefinition forCopy() {
        boolean lacksIt = !text.contains("\"function_column.")
                && text.contains("\nUNIQUE KEY")
                && Pattern.compile(line(Content.Meta.SEQ_NO)).matcher(text).find();
        return lacksIt ? new ShownDefinition(text.replace(PROPERTIES, PROPERTIES + SEQUENCE)) : this;
    }

    private static String line(Content.Meta meta) {
        return "(?m)^ +`" + meta.columnName() + "` \\S+";
    }

    /** Under another name, and with a build's mark in place of the comment on its id. */
    String create(TableRef name, String mark) {
        String comment = Matcher.quoteReplacement(
                " COMMENT " + Sql.comment(Content.Meta.ID.column().comment() + ", " + mark));
        return "CREATE TABLE " + name.sql()
                + text.substring(text.indexOf(" (\n"))
                        .replaceFirst(
                                "(?m)(" + line(Content.Meta.ID) + ".*?)(?: COMMENT .*?)?(,?)$", "$1" + comment + "$2")
                        .replaceFirst(";\\s*$", "");
    }

    List<String> partitions() {
        return PARTITION.matcher(text).results().map(found -> found.group(1)).toList();
    }
}
