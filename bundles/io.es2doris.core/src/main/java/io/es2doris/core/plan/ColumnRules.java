package io.es2doris.core.plan;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Content.Part;
import io.es2doris.core.plan.TableOptions.ColumnOptions;
import io.es2doris.core.profile.Count;
import io.es2doris.core.text.Glob;
import io.es2doris.core.types.DorisType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Walks the fields and gives each stored one its columns. Their names are only wishes until {@link ColumnNames}. */
final class ColumnRules {
    private final TableDraft draft;
    private final TableOptions options;
    private final TypeRules types;
    private final DataRules data;
    private final Predicate<String> declaredArray;
    private final Set<String> listedToFlatten;
    private final Predicate<String> flattened;
    /** Objects that must be flattened for a setting on a path inside them to have any effect. */
    private final Set<String> opened = new HashSet<>();

    private final Set<String> copyTargets = new HashSet<>();
    private final Set<String> flattenedObjects = new HashSet<>();

    ColumnRules(TableDraft draft) {
        this.draft = draft;
        options = draft.options;
        types = new TypeRules(draft.request);
        data = new DataRules(draft);
        Stream<String> hints =
                draft.request.source().mappings().stream().flatMap(mapping -> mapping.arrayHints().stream());
        declaredArray = Glob.anyOf(Stream.concat(options.arrayFields().stream().map(Glob::pattern), hints)
                .toList());
        listedToFlatten = options.flattenFields().stream().map(Glob::pattern).collect(Collectors.toSet());
        flattened = Glob.anyOf(listedToFlatten);
        listedToFlatten.forEach(this::openParents);
    }

    private void openParents(String path) {
        for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
            opened.add(path.substring(0, dot));
        }
    }

    void addColumns(List<Field> fields) {
        fields.stream()
                .flatMap(Field::tree)
                .flatMap(field -> field.parameter("copy_to").stream())
                .forEach(targets -> copyTargets.addAll(List.of(targets.split(",", -1))));
        fields.forEach(field -> add(field, "", false));
        new TreeMap<>(draft.profile.unmapped()).forEach((path, documents) -> {
            // Inside a VARIANT column an unmapped key is stored like any other.
            if (path.indexOf('.') < 0 || flattenedObjects.contains(path.substring(0, path.lastIndexOf('.')))) {
                draft.report(
                        PlanCode.UNMAPPED_KEYS,
                        path,
                        draft.evidence(new Count(documents, draft.profile.sampledEverything())));
            }
        });
    }

    private void add(Field field, String namePrefix, boolean insideArray) {
        ColumnOptions own = options.column(field.path());
        if (isSkipped(field.path())) {
            return;
        }
        if (field.kind() == FieldKind.COMPUTED) {
            draft.report(
                    PlanCode.FIELD_COMPUTED,
                    field.path(),
                    field.type().equals(Field.SCRIPTED)
                            ? draft.texts.get("computed.script")
                            : draft.texts.get(
                                    "computed.alias", field.parameter("path").orElse("?")));
        } else if (isFlattened(field, own)) {
            flattenedObjects.add(field.path());
            if (field.has("dynamic", "false")) {
                draft.report(PlanCode.DYNAMIC_OFF, field.path(), "dynamic: false");
            }
            boolean array = isArray(field, own, insideArray);
            field.children().forEach(child -> add(child, namePrefix + field.name() + "_", array));
        } else {
            addLeaf(field, own, namePrefix + field.name(), insideArray);
        }
    }

    private boolean isSkipped(String path) {
        if (options.column(path).skip()) {
            draft.skipped.add(path);
            draft.report(PlanCode.FIELD_SKIPPED, path);
        }
        return draft.skipped.contains(path);
    }

    private boolean isFlattened(Field field, ColumnOptions own) {
        boolean possible =
                field.kind() == FieldKind.OBJECT && !field.children().isEmpty() && !field.has("enabled", "false");
        if (!possible && own.flatten().orElse(listedToFlatten.contains(field.path()))) {
            draft.report(
                    PlanCode.CANNOT_FLATTEN,
                    field.path(),
                    Comments.of(new Content.Value(field, Part.WHOLE), field.path()));
        }
        return possible
                && own.flatten()
                        .orElseGet(() -> own.type().isEmpty()
                                && (flattened.test(field.path()) || opened.contains(field.path())));
    }

    private boolean isArray(Field field, ColumnOptions own, boolean insideArray) {
        boolean declared = own.array().orElse(insideArray || declaredArray.test(field.path()));
        return data.isArray(
                field,
                declared,
                own.array().isPresent() || own.type().isPresent(),
                own.type().map(type -> type instanceof DorisType.Array).orElse(false));
    }

    private void addLeaf(Field field, ColumnOptions own, String name, boolean insideArray) {
        boolean many = field.kind() != FieldKind.VECTOR
                && !own.type().orElse(types.type(field, Part.WHOLE)).isDocument()
                && isArray(field, own, insideArray);
        for (Part part : TypeRules.parts(field)) {
            Content.Value value = new Content.Value(field, part);
            if (part != Part.WHOLE && options.column(value).skip()) {
                continue;
            }
            Optional<DorisType> exact = options.column(value).type().or(own::type);
            Optional<DorisType> chosen =
                    exact.or(() -> Optional.ofNullable(options.types().get(field.type())));
            DorisType type = chosen.orElseGet(() -> data.widened(field, types.type(field, part)));
            if (many && !type.isDocument() && !(type instanceof DorisType.Array)) {
                type = new DorisType.Array(type);
            }
            data.checkValues(field, type);
            draft.columns.add(new Column(
                    options.column(value).name().orElse(own.name().orElse(name) + part.suffix()),
                    type,
                    true,
                    value,
                    ""));
            if (chosen.isEmpty() && part == TypeRules.parts(field).get(0)) {
                TypeRules.remark(field, type).ifPresent(draft.diagnostics::add);
            }
        }
        if (copyTargets.contains(field.path())) {
            draft.report(PlanCode.COPY_TO_TARGET, field.path());
        }
        field.children().forEach(this::checkInside);
    }

    /** A field that stays inside its object's column. */
    private void checkInside(Field field) {
        if (!isSkipped(field.path())) {
            ColumnOptions own = options.column(field.path());
            if (own.name().isPresent() || own.type().isPresent() || own.index().isPresent()) {
                draft.report(PlanCode.SETTING_INSIDE_OBJECT, field.path());
            }
            if (field.kind() == FieldKind.NESTED) {
                draft.report(PlanCode.NESTED_AS_VARIANT, field.path());
            }
            field.children().forEach(this::checkInside);
        }
    }
}
