package io.es2doris.core.plan;

import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Content.Meta;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Families;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The model and the key. Choosing them also adds the columns that are not fields.
 *
 * @param columns none where a DUPLICATE table's key is left to {@link Buckets#layOut}, which knows the partition column
 */
record Keys(Model model, List<String> columns) {
    static Keys choose(TableDraft draft) {
        List<String> asked = draft.job.list(TableKeys.KEY_COLUMNS);
        Model model = draft.job.get(TableKeys.MODEL).orElseGet(() -> usualModel(draft));
        List<Meta> identity = identity(draft, model);
        List<String> identifying = Lists.map(identity, Meta::columnName);
        List<String> unknown = Lists.filter(
                asked,
                reference -> draft.find(reference).isEmpty() && meta(reference).isEmpty());
        unknown.forEach(reference -> draft.report(PlanCode.KEY_NOT_FOUND, reference));
        // A part of a unique key would collapse rows that the whole keeps apart; so it is all or nothing.
        List<String> references =
                !asked.isEmpty() && unknown.isEmpty() ? asked : model == Model.UNIQUE ? identifying : List.of();
        boolean byIdentity = model == Model.UNIQUE && Set.copyOf(references).equals(Set.copyOf(identifying));
        addMetaColumns(draft, model, identity, references, byIdentity);

        List<String> keys = references.stream()
                .map(reference -> bounded(draft, reference))
                .filter(column -> canBeKey(draft, column))
                .map(Column::name)
                .distinct()
                .toList();
        if (model == Model.UNIQUE && !keys.containsAll(identifying)) {
            draft.report(PlanCode.ROWS_MAY_COLLAPSE, draft.source.name(), String.join(", ", references));
        }
        if (draft.forCopy && !draft.job.has(TableKeys.MODEL) && (byIdentity || model == Model.DUPLICATE)) {
            PlanCode choice = model == Model.UNIQUE ? PlanCode.IDENTITY_KEY : PlanCode.APPEND_ONLY_TABLE;
            draft.report(choice, draft.source.name(), String.join(", ", keys));
        }
        return new Keys(model, keys);
    }

    private static Model usualModel(TableDraft draft) {
        Optional<Boolean> appendOnly = draft.job.get(TableKeys.APPEND_ONLY);
        Source.Kind kind = draft.source.kind();
        if (appendOnly.isEmpty() && draft.precedent.model().isPresent()) {
            return draft.precedent.model().get();
        }
        boolean fixed = !draft.forCopy || kind == Source.Kind.FILE || kind == Source.Kind.DATA_STREAM;
        return fixed || appendOnly.orElseGet(() -> isLog(draft)) ? Model.DUPLICATE : Model.UNIQUE;
    }

    /** Its documents are seldom updated. A key says that they are, and a late update is found by sequence numbers. */
    private static boolean isLog(TableDraft draft) {
        Optional<Column> time = EventTime.of(draft);
        return draft.job.list(TableKeys.KEY_COLUMNS).isEmpty()
                && draft.source.members().stream().allMatch(Source.Member::sequenced)
                && time.filter(column ->
                                Families.isSeries(draft.source, column.path().equals("@timestamp")))
                        .isPresent();
    }

    /** What tells one document of the source from every other. */
    private static List<Meta> identity(TableDraft draft, Model model) {
        Source source = draft.source;
        List<Meta> identity = new ArrayList<>(List.of(Meta.ID));
        // A dump may hold the hits of several indices under one mapping, and only its profile can say that it does not.
        boolean unseenDump = source.kind() == Source.Kind.FILE && draft.forCopy && draft.profile.sampled() == 0;
        if (source.spansIndices() || draft.profile.severalIndices() || (unseenDump && model == Model.UNIQUE)) {
            identity.add(Meta.INDEX);
        }
        if (draft.profile.routed().any() || source.mappings().stream().anyMatch(IndexMapping::requiresRouting)) {
            identity.add(Meta.ROUTING);
        }
        if (source.mappings().stream().anyMatch(mapping -> mapping.types().size() > 1)) {
            identity.add(Meta.TYPE);
        }
        return identity;
    }

    private static void addMetaColumns(
            TableDraft draft, Model model, List<Meta> identity, List<String> keys, boolean byIdentity) {
        Source source = draft.source;
        Set<Meta> wanted = EnumSet.noneOf(Meta.class);
        Stream.concat(keys.stream(), draft.job.list(TableKeys.BUCKET_STRATEGY).stream())
                .forEach(reference -> meta(reference).ifPresent(wanted::add));
        if (draft.job.isOn(TableKeys.INCLUDE_ID)) {
            wanted.addAll(identity.contains(Meta.TYPE) ? List.of(Meta.ID, Meta.TYPE) : List.of(Meta.ID));
        }
        if (draft.columns.stream().flatMap(column -> column.field().stream()).anyMatch(draft::hasChildTable)) {
            wanted.addAll(identity);
        }
        if (draft.forCopy) {
            wanted.addAll(identity);
            wanted.add(Meta.RESCUED);
            if (source.mappings().stream().anyMatch(IndexMapping::hasParentType)) {
                wanted.add(Meta.PARENT);
            }
            // By it a later run knows the rows that it may remove. A file's documents are never deleted.
            if (model == Model.DUPLICATE || source.kind() != Source.Kind.FILE) {
                wanted.add(Meta.BATCH);
            }
            if (byIdentity && (source.kind() == Source.Kind.FILE || takesSequence(draft))) {
                wanted.add(Meta.SEQ_NO);
            }
        }
        if (wanted.contains(Meta.ROUTING) && draft.profile.routed().any()) {
            draft.report(PlanCode.ROUTING_FOUND, source.name(), draft.evidence(draft.profile.routed()));
        }
        List<Column> columns = Lists.map(wanted, Meta::column);
        draft.columns.addAll(0, Lists.filter(columns, column -> !column.nullable()));
        columns.stream().filter(Column::nullable).forEach(draft.columns::add);
    }

    /** A table that was made without a copy in mind cannot gain one. There the repair puts late versions right. */
    private static boolean takesSequence(TableDraft draft) {
        boolean madeWithout = draft.precedent.model().isPresent()
                && draft.precedent.column(Meta.RESCUED.columnName(), false).isEmpty();
        return !madeWithout && draft.source.members().stream().allMatch(Source.Member::sequenced);
    }

    private static Optional<Meta> meta(String reference) {
        return Stream.of(Meta.values())
                .filter(meta -> !meta.column().nullable() && meta.columnName().equalsIgnoreCase(reference))
                .findFirst();
    }

    private static boolean canBeKey(TableDraft draft, Column column) {
        DorisType type = column.type();
        if (!type.canBeKey()) {
            PlanCode code = type instanceof DorisType.Array ? PlanCode.ARRAY_IN_KEY : PlanCode.KEY_TYPE_REFUSED;
            draft.report(code, column.path(), type.sql());
        }
        return type.canBeKey();
    }

    /** The column, with a length if it is a STRING: keys and hash buckets need one. */
    static Column bounded(TableDraft draft, String reference) {
        Column column = draft.find(reference).orElseThrow();
        if (!column.type().isString() || column.type().canBeKey()) {
            return column;
        }
        draft.report(PlanCode.KEY_LENGTH_LIMITED, column.path());
        return draft.replace(column, column.withType(TypeRules.LONGEST_VARCHAR));
    }
}
