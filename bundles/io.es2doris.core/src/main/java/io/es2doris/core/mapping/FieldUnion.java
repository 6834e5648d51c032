package io.es2doris.core.mapping;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The fields of several mappings as one tree. Where they disagree, the type is one that loses no value. */
public record FieldUnion(List<Field> fields, List<Diagnostic> diagnostics) {
    private static final int INDICES_NAMED = 3;

    /** One index's, or one type's, version of a field. */
    private record Variant(String owner, Field field) {}

    public static FieldUnion of(List<IndexMapping> mappings) {
        Map<String, List<Field>> byIndex = new LinkedHashMap<>();
        mappings.forEach(mapping -> byIndex.put(mapping.name(), mapping.fields()));
        return of(byIndex);
    }

    static FieldUnion of(Map<String, List<Field>> fieldsByOwner) {
        List<Variant> variants = new ArrayList<>();
        fieldsByOwner.forEach((owner, owned) -> owned.forEach(field -> variants.add(new Variant(owner, field))));
        List<Diagnostic> diagnostics = new ArrayList<>();
        return new FieldUnion(unite(variants, diagnostics), List.copyOf(diagnostics));
    }

    private static List<Field> unite(List<Variant> variants, List<Diagnostic> diagnostics) {
        Map<String, List<Variant>> byName = new LinkedHashMap<>();
        variants.forEach(variant -> byName.computeIfAbsent(variant.field.name(), name -> new ArrayList<>())
                .add(variant));
        return Lists.map(byName.values(), same -> uniteOne(same, diagnostics));
    }

    private static Field uniteOne(List<Variant> all, List<Diagnostic> diagnostics) {
        List<Variant> stored = Lists.filter(all, variant -> variant.field.kind() != FieldKind.COMPUTED);
        Field first = (stored.isEmpty() ? all : stored).get(0).field;
        if (stored.stream().allMatch(variant -> variant.field.equals(first))) {
            return first;
        }
        List<Field> fields = Lists.map(stored, Variant::field);
        List<String> types = fields.stream().map(Field::type).distinct().toList();
        String type = Widening.type(fields);
        Map<String, String> parameters = Widening.parameters(fields);
        if (types.size() > 1) {
            parameters.put(Field.WIDENED_FROM, String.join(",", types));
            boolean keepsMeaning = !type.equals(Field.MIXED)
                    && (!FieldKind.of(type).isString()
                            || fields.stream().allMatch(field -> field.kind().isString()));
            diagnostics.add((keepsMeaning ? MappingCode.TYPES_WIDENED : MappingCode.TYPES_CLASH)
                    .at(first.path(), describe(stored), type));
        }
        List<Variant> children = new ArrayList<>();
        if (FieldKind.of(type) == FieldKind.OBJECT || FieldKind.of(type) == FieldKind.NESTED) {
            stored.forEach(one -> one.field.children().forEach(child -> children.add(new Variant(one.owner, child))));
        }
        // The ways in which the other indices search it are kept, as if they were multi-fields.
        List<Field> multiFields = Stream.concat(
                        fields.stream().flatMap(field -> field.multiFields().stream()),
                        fields.stream().filter(field -> field.kind().isString() && !field.equals(first)))
                .distinct()
                .toList();
        return new Field(first.path(), first.name(), type, parameters, unite(children, diagnostics), multiFields);
    }

    private static String describe(List<Variant> variants) {
        Texts texts = Texts.beside(FieldUnion.class);
        Map<String, List<String>> owners = new LinkedHashMap<>();
        variants.forEach(one -> owners.computeIfAbsent(one.field.type(), type -> new ArrayList<>())
                .add(one.owner));
        return Lists.join(
                owners.entrySet(),
                type -> texts.get("typeIn", type.getKey(), Texts.list(type.getValue(), INDICES_NAMED)),
                "; ");
    }
}
