package io.es2doris.core.plan;

import static io.es2doris.core.plan.TableDraft.TEXTS;

import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.plan.Content.Part;
import io.es2doris.core.profile.Count;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Glob;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.IndexChoice;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Walks the fields and gives each stored one its columns. Their names are only wishes until {@link ColumnNames}. */
final class ColumnRules {
    private final TableDraft draft;
    private final Job job;
    private final TypeRules types;
    private final DataRules data;

    private final List<String> listedToFlatten;
    private final Predicate<String> flattened;
    private final Set<String> copyTargets = new HashSet<>();
    private final Set<String> flattenedObjects = new HashSet<>();

    ColumnRules(TableDraft draft) {
        this.draft = draft;
        job = draft.job;
        types = new TypeRules(draft);
        data = new DataRules(draft);

        listedToFlatten = job.list(TableKeys.FLATTEN_FIELDS);
        // The objects around a listed one must be flattened too, for the setting to have any effect.
        flattened = Glob.anyOf(listedToFlatten)
                .or(path -> listedToFlatten.stream().anyMatch(listed -> listed.startsWith(path + ".")));
    }

    void addColumns(List<Field> fields) {
        copyTargets.addAll(Field.copyTargets(fields.stream().flatMap(Field::tree)));
        fields.forEach(field -> add(field, "", false));
        new TreeMap<>(draft.profile.unmapped()).forEach((path, documents) -> {
            // Inside a VARIANT column an unmapped key is stored like any other.
            if (path.indexOf('.') < 0 || flattenedObjects.contains(path.substring(0, path.lastIndexOf('.')))) {
                Count count = new Count(documents, draft.profile.sampledEverything());
                draft.report(PlanCode.UNMAPPED_KEYS, path, draft.evidence(count));
            }
        });
    }

    private void add(Field field, String namePrefix, boolean insideArray) {
        if (isSkipped(field.path())) {
            return;
        }
        if (field.kind() == FieldKind.COMPUTED) {
            String how = field.type().equals(Field.SCRIPTED) ? "computed.script" : "computed.alias";
            String target = field.parameter("path").orElse("?");
            draft.report(PlanCode.FIELD_COMPUTED, field.path(), TEXTS.get(how, target));
        } else if (draft.hasChildTable(field)) {
            String name = own(TableKeys.COLUMN_NAME, field).orElse(namePrefix + field.name());
            draft.columns.add(new Column(name, DorisType.Plain.STRING, true, new Content.Value(field, Part.WHOLE), ""));
            field.children().stream().flatMap(Field::tree).forEach(inner -> isSkipped(inner.path()));
        } else if (leadsToChildTable(field) || isFlattened(field)) {
            flattenedObjects.add(field.path());
            if (field.has("dynamic", "false")) {
                draft.report(PlanCode.DYNAMIC_OFF, field.path(), "dynamic: false");
            }
            boolean array = isArray(field, insideArray);
            field.children().forEach(child -> add(child, namePrefix + field.name() + "_", array));
        } else {
            addLeaf(field, namePrefix + field.name(), insideArray);
        }
    }

    private <T> Optional<T> own(Key<T> key, Field field) {
        return job.get(key.of(field.path()));
    }

    private boolean isSkipped(String path) {
        if (job.isOn(TableKeys.COLUMN_SKIP.of(path))) {
            draft.skipped.add(path);
            draft.report(PlanCode.FIELD_SKIPPED, path);
        }
        return draft.skipped.contains(path);
    }

    private boolean leadsToChildTable(Field field) {
        return field.canBeFlattened()
                && field.children().stream().anyMatch(inner -> draft.hasChildTable(inner) || leadsToChildTable(inner));
    }

    private boolean isFlattened(Field field) {
        Optional<Boolean> asked = own(TableKeys.COLUMN_FLATTEN, field);
        if (field.canBeFlattened()) {
            return asked.orElse(own(TableKeys.COLUMN_TYPE, field).isEmpty() && flattened.test(field.path()));
        } else if (asked.orElse(listedToFlatten.contains(field.path()))) {
            draft.report(PlanCode.CANNOT_FLATTEN, field.path(), Comments.of(field, field.path()));
        }
        return false;
    }

    private boolean isArray(Field field, boolean insideArray) {
        Optional<Boolean> asked = own(TableKeys.COLUMN_ARRAY, field);
        Optional<DorisType> type = own(TableKeys.COLUMN_TYPE, field);
        return asked.orElse(insideArray || draft.declaredArray.test(field.path()))
                || (type.filter(DorisType.Array.class::isInstance).isEmpty()
                        && data.isArray(field, asked.isPresent() || type.isPresent()));
    }

    private void addLeaf(Field field, String name, boolean insideArray) {
        Optional<DorisType> ownType = own(TableKeys.COLUMN_TYPE, field);
        boolean many = field.kind() != FieldKind.VECTOR
                && !ownType.orElse(types.type(field, Part.WHOLE)).isDocument()
                && isArray(field, insideArray);
        for (Part part : TypeRules.parts(field)) {
            Content.Value value = new Content.Value(field, part);
            if (job.isOn(TableKeys.COLUMN_SKIP.of(value.settingPath()))) {
                continue;
            }
            Optional<DorisType> chosen = job.get(TableKeys.COLUMN_TYPE.of(value.settingPath()))
                    .or(() -> ownType)
                    .or(() -> job.get(TableKeys.TYPE.of(field.type())));
            DorisType type = chosen.orElseGet(() -> data.widened(field, types.type(field, part)));
            if (many && !type.isDocument() && !(type instanceof DorisType.Array)) {
                type = new DorisType.Array(type);
            }
            data.checkValues(field, type);
            String wished = job.get(TableKeys.COLUMN_NAME.of(value.settingPath()))
                    .orElse(own(TableKeys.COLUMN_NAME, field).orElse(name) + part.suffix());
            draft.columns.add(new Column(wished, type, true, value, ""));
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
            boolean indexed = own(TableKeys.COLUMN_INDEX, field)
                    .filter(index -> !field.kind().isString() || !(index.splitsWords() || index == IndexChoice.NONE))
                    .isPresent();
            if (indexed
                    || own(TableKeys.COLUMN_NAME, field).isPresent()
                    || own(TableKeys.COLUMN_TYPE, field).isPresent()) {
                draft.report(PlanCode.SETTING_INSIDE_OBJECT, field.path());
            }
            if (field.kind() == FieldKind.NESTED) {
                draft.report(PlanCode.NESTED_AS_VARIANT, field.path());
            }
            field.children().forEach(this::checkInside);
        }
    }
}
