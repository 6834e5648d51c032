package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Content.Part;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Glob;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.IndexChoice;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.Precedent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps the searches that a field's own column cannot answer: text inside an object or an array gets a typed path or a
 * column of its words, and a cosine vector a column of unit length.
 */
final class SearchRules {
    private final TableDraft draft;
    private final Parsers parsers;
    private final VectorIndex vectors;
    private final Predicate<String> wanted;
    private final TakenNames names = new TakenNames(Names.COLUMN);
    private final List<Column> derived = new ArrayList<>();
    private final List<String> typed = new ArrayList<>();

    SearchRules(TableDraft draft, Parsers parsers, Model model) {
        this.draft = draft;
        this.parsers = parsers;
        vectors = new VectorIndex(draft, model);
        wanted = Glob.anyOf(draft.job.value(TableKeys.SEARCH_FIELDS));
        Stream.of(Content.Meta.values()).forEach(meta -> names.takeIfFree(meta.columnName()));
        draft.columns.forEach(column -> names.takeIfFree(column.name()));
    }

    void apply() {
        List<Column> columns = new ArrayList<>();
        for (Column column : draft.columns) {
            derived.clear();
            typed.clear();
            column.field()
                    .filter(field -> column.part() == Part.WHOLE && !draft.hasChildTable(field))
                    .ifPresent(field -> serve(column, field));
            columns.add(typed.isEmpty() ? column : column.withType(new DorisType.Variant(typed)));
            columns.addAll(derived);
        }
        draft.columns.clear();
        draft.columns.addAll(columns);
    }

    private void serve(Column column, Field field) {
        Optional<IndexChoice> choice = parsers.choice(field);
        parsers.checkWholeValues(field);
        if (field.kind() == FieldKind.VECTOR) {
            boolean asked = choice.equals(Optional.of(IndexChoice.ANN));
            if ((asked || (choice.isEmpty() && field.isIndexed()))
                    && vectors.needsUnitLength(column, field, asked)
                    && mayDerive(column, field)) {
                derive(field, Part.UNIT, column.name() + Part.UNIT.suffix(), column.type());
            }
        } else if (field.children().isEmpty()) {
            boolean splits = column.type().isString() || (column.type().isVariant() && choice.isPresent());
            if (!splits && field.kind().isString() && parsers.isSearchedByWord(field)) {
                words(column, field, column.name() + Part.WORDS.suffix());
            }
        } else if (!field.has("enabled", "false")
                && choice.filter(index -> index != IndexChoice.INVERTED).isEmpty()) {
            inside(column, field, column.type().isVariant());
        }
    }

    /** @param single whether a document has at most one value here, at one path of a VARIANT */
    private void inside(Column column, Field object, boolean single) {
        boolean plain =
                single && object.kind() == FieldKind.OBJECT && !object.keepsDots() && !draft.holdsSeveral(object);
        for (Field field : object.children()) {
            if (draft.skipped.contains(field.path()) || field.has("enabled", "false")) {
                continue;
            }
            parsers.checkWholeValues(field);
            inside(column, field, plain);
            String path = field.path().substring(column.path().length() + 1);
            if (!field.kind().isString()
                    || !parsers.isSearchedByWord(field)
                    || column.type().textPaths().contains(path)) {
                continue;
            } else if (isTyped(column, field, path, plain)) {
                typed.add(path);
            } else {
                words(column, field, column.name() + "_" + path.replace('.', '_'));
            }
        }
    }

    /** A table's typed paths cannot be changed, and one that comes with a new column would get no index. */
    private boolean isTyped(Column column, Field field, String path, boolean plain) {
        if (column.type() != DorisType.Plain.VARIANT || !draft.version.has(Feature.TYPED_PATHS)) {
            return false;
        }
        boolean free =
                !hasBegun() && !draft.job.has(TableKeys.COLUMN_TYPE.of(column.path())) && wanted.test(field.path());
        return draft.precedent
                .column(column.path(), false)
                .flatMap(Precedent.Held::type)
                .map(type -> type.textPaths().contains(path))
                .orElse(free
                        && plain
                        && !draft.holdsSeveral(field)
                        && DorisType.Variant.PATH.matcher(path).matches());
    }

    private void words(Column column, Field field, String name) {
        if (mayDerive(column, field)) {
            draft.report(
                    PlanCode.WORDS_IN_OWN_COLUMN,
                    field.path(),
                    derive(field, Part.WORDS, name, DorisType.Plain.TEXT),
                    column.name());
        } else {
            draft.report(PlanCode.WORD_SEARCH_LOST, field.path(), column.name());
        }
    }

    /** Only a copy fills such a column, and only from its table's first row on. */
    private boolean mayDerive(Column column, Field field) {
        Precedent table = draft.precedent;
        boolean begun = hasBegun() && table.column(column.path(), false).isPresent();
        return draft.forCopy
                && wanted.test(field.path())
                && (!begun || table.column(field.path(), true).isPresent());
    }

    private boolean hasBegun() {
        return draft.precedent.column(Content.Meta.RESCUED.columnName(), false).isPresent();
    }

    private String derive(Field field, Part part, String usualName, DorisType type) {
        Content.Value value = new Content.Value(field, part);
        String wished =
                draft.job.get(TableKeys.COLUMN_NAME.of(value.settingPath())).orElse(usualName);
        String name = names.take(Names.COLUMN.legal(wished, Names.allowsUnicode(draft.job, draft.version)));
        String comment =
                draft.job.get(TableKeys.COLUMN_COMMENT.of(value.settingPath())).orElse(Comments.ofDerived(value));
        derived.add(new Column(name, type, true, value, comment));
        return name;
    }
}
