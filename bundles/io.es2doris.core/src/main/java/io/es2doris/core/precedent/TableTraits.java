package io.es2doris.core.precedent;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Comments;
import io.es2doris.core.plan.Content;
import io.es2doris.core.state.Terms;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.Precedent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a journal, or Doris's own description, tells of how a table was planned. */
final class TableTraits {
    private TableTraits() {}

    static Precedent of(String name, Terms.Table table) {
        List<Precedent.Held> columns = new ArrayList<>();
        for (Terms.Shape shape : table.columns()) {
            String[] content = shape.content().split(":", 2);
            boolean derived =
                    content.length > 1 && Content.Part.valueOf(content[0]).isDerived();
            String path = content.length > 1 ? content[1] : shape.name();
            columns.add(new Precedent.Held(shape.name(), path, derived, DorisType.parse(shape.type())));
        }
        return new Precedent(name, Optional.of(Model.valueOf(table.model())), Optional.empty(), columns);
    }

    /** Nothing for a view, for another source's table, and for one that the user may not see. */
    static Optional<Precedent> read(DorisSession session, TableRef name, Source source) throws MigrationException {
        ExistingTable table;
        try {
            table = ExistingTable.read(session, name);
        } catch (MigrationException e) {
            if (e.is(DorisCode.DORIS_REFUSED)) {
                return Optional.empty();
            }
            throw e;
        }
        Optional<String> madeFor = table.source();
        if (table.kind().equals("VIEW")
                || madeFor.filter(other -> !Comments.names(other, source)).isPresent()) {
            return Optional.empty();
        }
        Map<String, String> comments = table.comments();
        if (table.kind().equals("AGGREGATE")
                || (madeFor.isEmpty() && !comments.containsKey(Content.Meta.RESCUED.columnName()))) {
            return Optional.of(Precedent.named(name.table()));
        }
        List<Precedent.Held> columns = new ArrayList<>();
        for (ExistingTable.Described column : table.columns()) {
            String comment = comments.getOrDefault(column.name(), "");
            String path = comment.matches("\\S+: .*") ? comment.substring(0, comment.indexOf(": ")) : column.name();
            columns.add(new Precedent.Held(column.name(), path, Comments.isOfDerived(comment), column.type()));
        }
        return Optional.of(new Precedent(
                name.table(), Optional.of(Model.valueOf(table.kind())), table.partitionColumn(), columns));
    }
}
