package io.es2doris.core.ddl.view;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.IpAddress;
import io.es2doris.core.document.ScalarReader;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.types.DorisType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A field that a filter tests, and the column that holds it. As in Elasticsearch, a test holds if any one value passes
 * it, and fails where there is none.
 *
 * @param field as the index searches it, which for {@code name.keyword} is not the column's own field
 */
record Operand(String alias, Field field, Column column, IndexMapping index, ZoneId zone) {
    record Bound(String text, boolean included) {}

    /** With these, what is indexed is not what {@code _source} has. */
    private static final List<String> ALTERING = List.of("null_value", "normalizer", "script", Field.RUNTIME);

    private static final Set<String> EXACT = Set.of("keyword", "wildcard", "double", "float");
    private static final String ITEM = "item";

    static Operand of(String alias, TablePlan table, IndexMapping index, String path) throws MigrationException {
        if (path.equals(Content.Meta.ID.columnName()) && table.has(Content.Meta.ID)) {
            Field id = new Field(path, path, "keyword", Map.of(), List.of(), List.of());
            return new Operand(alias, id, table.column(path).orElseThrow(), index, table.zone());
        }
        // Where the index does not map the field, the column is NULL in its rows.
        List<Field> fields = Stream.concat(
                        index.allFields(), table.fields().stream().flatMap(Field::tree))
                .toList();
        for (Field stored : fields) {
            Stream<Field> ways =
                    stored.multiFields().stream().filter(way -> path.equals(stored.path() + "." + way.name()));
            Optional<Field> searched = stored.path().equals(path) ? Optional.of(stored) : ways.findFirst();
            if (searched.isPresent() && stored.type().equals("alias")) {
                return of(alias, table, index, stored.parameter("path").orElse(""));
            } else if (searched.isPresent()) {
                Column column = table.columns().stream()
                        .filter(other ->
                                other.content() instanceof Content.Value value && value.part() == Content.Part.WHOLE)
                        .filter(other -> other.path().equals(stored.path())
                                && !other.type().isDocument())
                        .findFirst()
                        .orElseThrow(() -> ViewCode.VIEW_FIELD_HAS_NO_COLUMN.failure(alias, path));
                Operand operand = new Operand(alias, searched.get(), column, index, table.zone());
                operand.refuseIf(
                        table.readsLocalTimes() && column.type().scalar() instanceof DorisType.DateTime,
                        "source_time_zone");
                return operand.checked(fields);
            }
        }
        throw ViewCode.VIEW_FIELD_HAS_NO_COLUMN.failure(alias, path);
    }

    private Operand checked(List<Field> fields) throws MigrationException {
        for (String parameter : ALTERING) {
            refuseIf(field.parameter(parameter).isPresent(), parameter);
        }
        refuseIf(!field.kind().isScalar() || field.type().equals("constant_keyword"), field.type());
        refuseIf(!field.isIndexed(), "index: false");
        Stream<String> copiedTo = fields.stream().flatMap(other -> other.parameter("copy_to").stream());
        refuseIf(copiedTo.anyMatch(targets -> List.of(targets.split(",", -1)).contains(column.path())), "copy_to");
        Stream<Field> around = fields.stream().filter(other -> column.path().startsWith(other.path() + "."));
        refuseIf(around.anyMatch(other -> other.kind() == FieldKind.NESTED), "nested");
        return this;
    }

    String exists() throws MigrationException {
        refuseIf(longest().isPresent(), "ignore_above");
        return column.type() instanceof DorisType.Array ? anyValue(ITEM + " IS NOT NULL") : anyValue(Conditions.ALWAYS);
    }

    String isAnyOf(List<String> texts) throws MigrationException {
        requireComparable();
        List<String> literals = new ArrayList<>();
        List<String> tests = new ArrayList<>();
        for (String text : texts) {
            if (field.kind().isDate()) {
                Optional<Bound> bound = Optional.of(new Bound(text, true));
                tests.add(between(bound, bound, Optional.empty()));
            } else if (field.kind() == FieldKind.IP && text.contains("/")) {
                tests.add(network(text));
            } else if (text.length() <= longest().orElse(Integer.MAX_VALUE)) {
                literals.add(literal(text));
            }
        }
        tests.add(Conditions.in(value(), literals));
        return anyValue(Conditions.any(tests));
    }

    String isBetween(Optional<Bound> lower, Optional<Bound> upper, Optional<String> format) throws MigrationException {
        requireComparable();
        refuseIf(longest().isPresent(), "ignore_above");
        if (lower.isEmpty() && upper.isEmpty()) {
            return exists();
        }
        return anyValue(between(lower, upper, format));
    }

    /** How a test names the one value that it looks at. */
    private String value() {
        String value = column.type() instanceof DorisType.Array ? ITEM : Sql.name(column.name());
        return isSingle() ? "CAST(" + value + " AS FLOAT)" : value;
    }

    /** The index rounds such a value to 32 bits, though its column may keep more. */
    private boolean isSingle() {
        return field.type().equals("float");
    }

    private String anyValue(String test) {
        String name = Sql.name(column.name());
        boolean direct = !(column.type() instanceof DorisType.Array) || test.equals(Conditions.NEVER);
        return Conditions.all(List.of(
                name + " IS NOT NULL",
                direct ? test : "array_contains(array_map(" + ITEM + " -> " + test + ", " + name + "), TRUE)"));
    }

    /** Longer texts are stored, but not indexed. */
    private Optional<Integer> longest() {
        return field.parameter("ignore_above")
                .or(() -> Optional.ofNullable(index.settings().get("mapping.ignore_above"))
                        .filter(limit -> field.kind() == FieldKind.KEYWORD))
                .filter(limit -> limit.matches("\\d{1,9}"))
                .map(Integer::valueOf);
    }

    /** The column must order and equate values as the index does. */
    private void requireComparable() throws MigrationException {
        DorisType type = column.type().scalar();
        FieldKind kind = field.kind();
        refuseIf(
                !kind.isInteger() && (kind.isString() || kind.isNumber()) && !EXACT.contains(field.type()),
                field.type());
        boolean alike =
                switch (kind) {
                    case KEYWORD, WILDCARD -> type.isString();
                    case FLOATING -> type == DorisType.Plain.DOUBLE || (type == DorisType.Plain.FLOAT && isSingle());
                    case DATE, DATE_NANOS -> type.isTime();
                    case IP -> type == DorisType.Plain.IPV6 || type == DorisType.Plain.IPV4;
                    case BOOLEAN -> type == DorisType.Plain.BOOLEAN;
                    default -> type.isInteger() || type.isFloating() || type instanceof DorisType.Decimal;
                };
        refuseIf(!alike, field.type() + " / " + type.sql());
    }

    private String literal(String text) throws MigrationException {
        Object read = ScalarReader.of(field, index).read(text);
        if (read instanceof String string) {
            return Sql.literal(string);
        } else if (read instanceof Boolean flag) {
            return flag ? Conditions.ALWAYS : Conditions.NEVER;
        } else if (read instanceof IpAddress address) {
            return address(address, text);
        } else if (read instanceof BigDecimal number && !field.kind().isInteger()) {
            return "CAST(" + Sql.literal(number.toString()) + (isSingle() ? " AS FLOAT)" : " AS DOUBLE)");
        } else if (read instanceof BigDecimal number
                && Math.abs(number.scale()) + number.precision() <= DorisType.Decimal.MAX_PRECISION) {
            return number.toPlainString();
        }
        throw unreadable(text);
    }

    private String address(IpAddress address, String text) throws MigrationException {
        boolean narrow = column.type().scalar() == DorisType.Plain.IPV4;
        if (narrow && !address.isV4()) {
            throw unreadable(text);
        }
        return "CAST(" + Sql.literal(narrow ? address.toString() : address.toV6()) + " AS "
                + column.type().scalar().sql() + ")";
    }

    private String network(String text) throws MigrationException {
        String[] parts = text.split("/", 2);
        IpAddress base = IpAddress.read(parts[0]);
        int free = parts[1].matches("\\d{1,3}")
                ? (parts[0].contains(":") ? 2 * Long.SIZE : Integer.SIZE) - Integer.parseInt(parts[1])
                : -1;
        if (base == null || free < 0) {
            throw unreadable(text);
        }
        BigInteger mask = BigInteger.ONE.shiftLeft(free).subtract(BigInteger.ONE);
        long high = mask.shiftRight(Long.SIZE).longValue();
        long low = mask.longValue();
        return Conditions.all(List.of(
                value() + " >= " + address(new IpAddress(base.high() & ~high, base.low() & ~low, false), text),
                value() + " <= " + address(new IpAddress(base.high() | high, base.low() | low, false), text)));
    }

    private String between(Optional<Bound> lower, Optional<Bound> upper, Optional<String> format)
            throws MigrationException {
        return Conditions.all(List.of(
                lower.isEmpty() ? Conditions.ALWAYS : beyond(lower.get(), true, format),
                upper.isEmpty() ? Conditions.ALWAYS : beyond(upper.get(), false, format)));
    }

    /** Elasticsearch fills in what a date leaves out: upwards for "gt" and "lte", so that they take in a whole day. */
    private String beyond(Bound bound, boolean lower, Optional<String> format) throws MigrationException {
        if (!field.kind().isDate()) {
            return value() + (lower ? " >" : " <") + (bound.included ? "= " : " ") + literal(bound.text);
        }
        DateBounds bounds = new DateBounds(field, index, format);
        ZoneId held = column.type().scalar() == DorisType.Plain.DATE ? ZoneOffset.UTC : zone;
        Optional<String> time = (lower == bound.included ? bounds.start(bound.text) : bounds.after(bound.text))
                .flatMap(instant -> DateBounds.literal(instant, held));
        return value() + (lower ? " >= " : " < ") + time.orElseThrow(() -> unreadable(bound.text));
    }

    private void refuseIf(boolean refused, String reason) throws MigrationException {
        if (refused) {
            throw ViewCode.VIEW_FIELD_REFUSED.failure(alias, field.path(), reason);
        }
    }

    private MigrationException unreadable(String text) {
        return ViewCode.VIEW_VALUE_REFUSED.failure(alias, field.path(), Texts.oneLine(text));
    }
}
