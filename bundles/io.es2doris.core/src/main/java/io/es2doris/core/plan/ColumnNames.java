package io.es2doris.core.plan;

import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Makes the columns' names legal and unique, whatever the order of the fields in the mapping. */
record ColumnNames(TableDraft draft) {
    /** @param rank the user's names come first, then fields that keep their own, then names that we made */
    private record Claim(int position, Column column, String legal, int rank) {}

    void assign() {
        boolean unicode = Names.allowsUnicode(draft.job, draft.version);
        List<Claim> claims = new ArrayList<>();
        for (Column column : draft.columns) {
            // Doris refuses a dot in the name of a partition column, which any date may become, and from 4.0 of a
            // VARIANT.
            boolean dotless = column.type().isTime() || column.type().isVariant();
            String legal = Names.COLUMN.legal(dotless ? column.name().replace('.', '_') : column.name(), unicode);
            boolean named = draft.job.has(TableKeys.COLUMN_NAME.of(column.settingPath()));
            claims.add(new Claim(claims.size(), column, legal, named ? 0 : legal.equals(column.path()) ? 1 : 2));
        }
        claims.sort(Comparator.comparingInt(Claim::rank).thenComparing(claim -> claim.column.path()));
        TakenNames taken = new TakenNames(Names.COLUMN);
        // Always kept free, so that a field's column has one name with and without a copy.
        Stream.of(Content.Meta.values()).forEach(meta -> taken.take(meta.columnName()));
        List<Boolean> won = Lists.map(claims, claim -> taken.takeIfFree(claim.legal));
        for (int i = 0; i < claims.size(); i++) {
            Claim claim = claims.get(i);
            Column column = claim.column;
            String name = won.get(i) ? claim.legal : taken.take(claim.legal);
            if (!won.get(i)) {
                draft.report(PlanCode.COLUMN_NAME_CLASH, column.path(), claim.legal, name);
            } else if (!unicode && !Names.isAscii(column.name()) && Names.COLUMN.accepts(column.name(), true)) {
                draft.report(PlanCode.COLUMN_NEEDS_UNICODE, column.path(), draft.version, name);
            } else if (!name.equals(column.name())) {
                draft.report(PlanCode.COLUMN_RENAMED, column.path(), column.name(), name);
            }
            String comment = draft.job
                    .get(TableKeys.COLUMN_COMMENT.of(column.settingPath()))
                    .orElseGet(() -> usualComment(column, name));
            draft.columns.set(claim.position, new Column(name, column.type(), true, column.content(), comment));
        }
    }

    private String usualComment(Column column, String name) {
        Column described = column.withComment(Comments.of(column.field().orElseThrow(), name));
        return Comments.withZone(described, draft.job.value(TableKeys.TIME_ZONE))
                .comment();
    }
}
