package io.es2doris.core.plan;

import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.Content.Meta;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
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
        Model model = draft.options.model().orElseGet(() -> defaultModel(draft));
        List<Meta> identity = identity(draft, model);
        List<String> asked = draft.options.keyColumns();
        List<String> unknown = asked.stream()
                .filter(reference ->
                        draft.find(reference).isEmpty() && meta(reference).isEmpty())
                .toList();
        unknown.forEach(reference -> draft.report(PlanCode.KEY_NOT_FOUND, reference));
        // A part of a unique key would collapse rows that the whole keeps apart; so it is all or nothing.
        List<String> references = asked.isEmpty() || !unknown.isEmpty()
                ? model == Model.UNIQUE ? names(identity) : List.<String>of()
                : asked;
        boolean byIdentity = model == Model.UNIQUE && Set.copyOf(references).equals(Set.copyOf(names(identity)));

        addMetaColumns(draft, model, identity, references, byIdentity);
        List<String> keys = references.stream()
                .flatMap(reference -> keyColumn(draft, draft.find(reference).orElseThrow()).stream())
                .distinct()
                .toList();
        String source = draft.request.source().name();
        if (model == Model.UNIQUE && !keys.containsAll(names(identity))) {
            draft.report(PlanCode.ROWS_MAY_COLLAPSE, source, String.join(", ", references));
        }
        if (draft.request.forCopy() && draft.options.model().isEmpty()) {
            draft.report(
                    model == Model.UNIQUE ? PlanCode.IDENTITY_KEY : PlanCode.APPEND_ONLY_TABLE,
                    source,
                    String.join(", ", keys));
        }
        return new Keys(model, keys);
    }

    /** Key columns alone never make a table UNIQUE: that would collapse rows unasked. */
    private static Model defaultModel(TableDraft draft) {
        Source.Kind kind = draft.request.source().kind();
        boolean mayBeUpdated =
                kind != Source.Kind.FILE && kind != Source.Kind.DATA_STREAM && !draft.options.appendOnly();
        return draft.request.forCopy()
                        && mayBeUpdated
                        && draft.options.keyColumns().isEmpty()
                ? Model.UNIQUE
                : Model.DUPLICATE;
    }

    /** What tells one document of the source from every other. */
    private static List<Meta> identity(TableDraft draft, Model model) {
        Source source = draft.request.source();
        List<Meta> identity = new ArrayList<>(List.of(Meta.ID));
        // A dump may hold the hits of several indices under one mapping, and only its profile can say that it does not.
        boolean unseenDump =
                source.kind() == Source.Kind.FILE && draft.request.forCopy() && draft.profile.sampled() == 0;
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
        Source source = draft.request.source();
        Set<Meta> wanted = EnumSet.noneOf(Meta.class);
        Stream.concat(keys.stream(), draft.options.hashColumns().orElse(List.of()).stream())
                .forEach(reference -> meta(reference).ifPresent(wanted::add));
        if (draft.options.includeId()) {
            identity.stream()
                    .filter(meta -> meta == Meta.ID || meta == Meta.TYPE)
                    .forEach(wanted::add);
        }
        if (draft.request.forCopy()) {
            wanted.addAll(identity);
            wanted.add(Meta.RESCUED);
            if (source.mappings().stream().anyMatch(IndexMapping::hasParentType)) {
                wanted.add(Meta.PARENT);
            }
            if (model == Model.DUPLICATE) {
                wanted.add(Meta.BATCH);
            } else if (byIdentity
                    && (source.kind() == Source.Kind.FILE
                            || source.members().stream().allMatch(Source.Member::sequenced))) {
                wanted.add(Meta.SEQ_NO);
            }
        }
        if (wanted.contains(Meta.ROUTING) && draft.profile.routed().any()) {
            draft.report(PlanCode.ROUTING_FOUND, source.name(), draft.evidence(draft.profile.routed()));
        }
        draft.columns.addAll(
                0, wanted.stream().filter(Keys::identifies).map(Keys::column).toList());
        draft.columns.addAll(wanted.stream()
                .filter(meta -> !identifies(meta))
                .map(Keys::column)
                .toList());
    }

    private static boolean identifies(Meta meta) {
        return meta.compareTo(Meta.TYPE) <= 0;
    }

    private static Optional<Meta> meta(String reference) {
        return Stream.of(Meta.values())
                .filter(meta -> identifies(meta) && meta.columnName().equalsIgnoreCase(reference))
                .findFirst();
    }

    private static List<String> names(List<Meta> metas) {
        return metas.stream().map(Meta::columnName).toList();
    }

    private static Column column(Meta meta) {
        DorisType type =
                switch (meta) {
                    case ID, PARENT -> TypeRules.ID;
                    case INDEX, TYPE -> new DorisType.Varchar(255);
                    case ROUTING -> TypeRules.LONGEST_VARCHAR;
                    case SEQ_NO, BATCH -> Plain.BIGINT;
                    case RESCUED -> Plain.JSON;
                };
        return new Column(meta.columnName(), type, !identifies(meta), meta, Comments.of(meta));
    }

    private static Optional<String> keyColumn(TableDraft draft, Column asked) {
        Column column = bounded(draft, asked);
        if (!column.type().canBeKey()) {
            draft.report(
                    column.type() instanceof DorisType.Array ? PlanCode.ARRAY_IN_KEY : PlanCode.KEY_TYPE_REFUSED,
                    column.path(),
                    column.type().sql());
            return Optional.empty();
        }
        return Optional.of(column.name());
    }

    /** The column, with a length if it is a STRING: keys and hash buckets need one. */
    static Column bounded(TableDraft draft, Column column) {
        if (!column.type().isString() || column.type().canBeKey()) {
            return column;
        }
        draft.report(PlanCode.KEY_LENGTH_LIMITED, column.path());
        return draft.replace(column, column.withType(TypeRules.LONGEST_VARCHAR));
    }
}
