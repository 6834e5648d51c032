package io.es2doris.core.export.hive;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Layout;
import io.es2doris.core.plan.Names;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Makes planned tables fit Hive: its names, the source's order of columns, and only the diagnostics that apply. */
public final class HiveTables {
    private static final Pattern DATABASE = Pattern.compile("\\w{0,128}");
    private static final int LONGEST_COMMENT = 256;
    private static final char LAST_LATIN_1 = 0xFF;
    /** The planner's other codes are about keys, partitions, indexes and types of Doris. */
    private static final Set<PlanCode> APPLYING = EnumSet.of(
            PlanCode.NO_FIELDS,
            PlanCode.SOURCE_DISABLED,
            PlanCode.SOURCE_PRUNED,
            PlanCode.DYNAMIC_OFF,
            PlanCode.DYNAMIC_TEMPLATES,
            PlanCode.UNMAPPED_KEYS,
            PlanCode.TABLE_RENAMED,
            PlanCode.TABLE_NAME_CLASH,
            PlanCode.COLUMN_RENAMED,
            PlanCode.COLUMN_NAME_CLASH,
            PlanCode.FIELD_COMPUTED,
            PlanCode.FIELD_SKIPPED,
            PlanCode.RANGE_AS_COLUMNS,
            PlanCode.CANNOT_FLATTEN,
            PlanCode.ARRAY_FOUND,
            PlanCode.ARRAY_IN_SCALAR);

    private HiveTables() {}

    /** A plan whose scripts are Hive DDL. */
    public static Plan plan(Job job, Survey survey) throws MigrationException {
        String database = job.text(JobKeys.DATABASE);
        if (!DATABASE.matcher(database).matches()) {
            throw ExportCode.HIVE_DATABASE_NAME.failure(database);
        }
        // Hive has rules of its own for a database's name, and takes any letter in a column's.
        Plan plan = Plan.of(
                job.without(JobKeys.DATABASE, CopyKeys.ENABLED).with(TableKeys.UNICODE_NAMES, true),
                survey,
                Optional.empty());
        List<String> wishes = Lists.map(plan.tables(), table -> table.name().toLowerCase(Locale.ROOT));
        List<TablePlan> tables = new ArrayList<>();
        Map<String, Profile> profiles = new HashMap<>();
        for (String name :
                distinct(wishes, wish -> Names.TABLE.legal(wish, false).replace('-', '_'))) {
            TablePlan table = plan.tables().get(tables.size());
            tables.add(adapt(table, name));
            profiles.put(name, plan.profile(table));
        }
        BiFunction<TablePlan, String, String> dialect =
                (table, in) -> HiveDdl.script(table, in, job.isOn(ExportKeys.HIVE_DROP));
        return new Plan(database, tables, plan.diagnostics(), plan.blockers(), profiles, dialect);
    }

    private static TablePlan adapt(TablePlan table, String name) {
        List<Diagnostic> diagnostics = new ArrayList<>(table.diagnostics());
        diagnostics.removeIf(found -> found.code() instanceof PlanCode code && !APPLYING.contains(code));
        if (!name.equalsIgnoreCase(table.name())) {
            diagnostics.add(ExportCode.HIVE_RENAMED.at(table.name(), name));
        }
        table.children()
                .forEach(child -> diagnostics.add(ExportCode.EXPORT_LACKS_CHILD_TABLE.at(
                        child.path(), child.table().name())));
        List<Column> ordered = inSourceOrder(table);
        List<String> names = distinct(Lists.map(ordered, Column::name), wish -> wish.replaceAll("[.:,]", "_"));
        List<Column> columns = new ArrayList<>();
        for (Column column : ordered) {
            String legal = names.get(columns.size());
            if (!legal.equals(column.name())) {
                diagnostics.add(ExportCode.HIVE_RENAMED.at(column.path(), legal));
            }
            check(column, diagnostics);
            columns.add(new Column(legal, column.type(), true, column.content(), column.comment()));
        }
        String texts = table.comment() + Lists.join(columns, column -> column.name() + column.comment(), "");
        if (texts.chars().anyMatch(character -> character > LAST_LATIN_1)) {
            diagnostics.add(ExportCode.HIVE_NEEDS_UTF8.at(name));
        }
        HiveDdl.Partition partition = HiveDdl.partition(columns);
        if (partition.column().isPresent()) {
            diagnostics.add(ExportCode.HIVE_COLUMN_IS_PARTITION.at(
                    partition.column().get().path()));
        } else if (!partition.name().equals(HiveDdl.PARTITION)) {
            diagnostics.add(ExportCode.HIVE_PARTITION_RENAMED.at(name, partition.name()));
        }
        return new TablePlan(
                name,
                table.source(),
                table.fields(),
                columns,
                table.skipped(),
                List.of(),
                new Layout(
                        Model.DUPLICATE, List.of(), Optional.empty(), Optional.empty(), List.of(), OptionalInt.empty()),
                Map.of(),
                table.comment(),
                table.version(),
                table.zone(),
                ZoneOffset.UTC,
                false,
                diagnostics,
                List.of());
    }

    private static void check(Column column, List<Diagnostic> diagnostics) {
        if (column.comment().length() > LONGEST_COMMENT) {
            diagnostics.add(ExportCode.HIVE_COMMENT_LONG.at(column.path(), LONGEST_COMMENT));
        }
        if (column.type().scalar() == DorisType.Plain.LARGEINT
                && HiveDdl.listedType(column).isEmpty()) {
            diagnostics.add(ExportCode.HIVE_RANGE_NARROWER.at(column.path()));
        } else if (column.type().isDocument()) {
            diagnostics.add(ExportCode.HIVE_JSON_AS_TEXT.at(column.path()));
        }
    }

    /** Doris wants the keys first; Hive loads by position, so the source's order matters more. */
    private static List<Column> inSourceOrder(TablePlan table) {
        Map<String, Integer> places = new HashMap<>();
        table.fields().stream().flatMap(Field::tree).forEach(field -> places.putIfAbsent(field.path(), places.size()));
        Comparator<Column> byPlace = Comparator.comparing(
                column -> column.field().map(Field::path).map(places::get).orElse(-1));
        return table.columns().stream().sorted(byPlace).toList();
    }

    /** A name that is legal as it is keeps it; a changed one takes a number if it must. */
    private static List<String> distinct(List<String> wishes, UnaryOperator<String> legal) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        wishes.stream().filter(wish -> legal.apply(wish).equals(wish)).forEach(taken::add);
        List<String> names = new ArrayList<>();
        for (String wish : wishes) {
            String name = legal.apply(wish);
            for (int number = 2; !name.equals(wish) && !taken.add(name); number++) {
                name = legal.apply(wish) + "_" + number;
            }
            names.add(name);
        }
        return names;
    }
}
