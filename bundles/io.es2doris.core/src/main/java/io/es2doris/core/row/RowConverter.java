package io.es2doris.core.row;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Content.Meta;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.Rescue.Reason;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Converts documents into the rows of one table, for one thread. Bad data is rescued or rejected, never thrown. */
public final class RowConverter {
    /** Raised whenever some document comes to give another row, so that no earlier proof is believed. */
    public static final int VERSION = 1;

    private static final int INDICES_KEPT = 64;

    /** A shorter value takes no more room than the note of it. */
    private static final int SHORTEST_OMITTED = 64;

    private final TablePlan plan;
    private final Tokens tokens = new Tokens();
    private final RowBuffer completed = new RowBuffer(0);
    private final RescueTally tally = new RescueTally();
    private final Map<String, IndexMapping> mappings = new HashMap<>();
    private final Map<String, IndexReading> readings = new HashMap<>();
    private final Row row;
    private final Rescued rescued;
    private final RowWalker walker;
    private final SlotWriter slots;
    private final ValuesWriter values;
    private final Words words;
    private final FlatSource flat;
    private final List<UnitVector> unitVectors = new ArrayList<>();

    private final List<Cell> metaCells = new ArrayList<>();
    private final List<Cell> required = new ArrayList<>();
    /** The user's key of a UNIQUE table, on which different documents would replace each other. */
    private final List<Cell> ownKey = new ArrayList<>();

    private @Nullable Cell rescuedCell;
    private @Nullable IndexReading lastReading;
    private String lastIndex = "";
    private boolean oversized;

    public RowConverter(TablePlan plan) {
        this(plan, ValueLimits.of(plan.version()));
    }

    public RowConverter(TablePlan plan, ValueLimits limits) {
        this.plan = plan;
        plan.source().mappings().forEach(mapping -> mappings.put(mapping.name(), mapping));
        List<Cell> cells = plan.columns().stream()
                .map(column -> new Cell(column, limits, plan.indexes()))
                .toList();
        cells.forEach(this::classify);
        PathNode root = new PathNode(null, "");
        addSlots(cells, root);
        cells.forEach(cell -> addSearch(cell, cells, root));
        plan.fields().stream().flatMap(Field::tree).forEach(root::describe);
        plan.skipped().forEach(root::addSkipped);
        row = new Row(cells);
        rescued = new Rescued(tokens, row.cells, new JsonRules(JsonRules.Holder.RESCUED, limits.jsonKey()));
        walker = new RowWalker(tokens, root, rescued);
        values = new ValuesWriter(tokens, row, new ScalarWriter(row.cells, plan.zone()));
        slots = new SlotWriter(plan, limits, tokens, row, values, rescued);
        words = new Words(tokens, root, values);
        flat = new FlatSource(tokens, root, values, row.cells, Set.copyOf(Lists.concat(required, ownKey)));
    }

    private void classify(Cell cell) {
        List<String> keys = plan.layout().keys();
        boolean keyedByUser = plan.layout().model() == Model.UNIQUE && !keys.contains(Meta.ID.columnName());
        if (cell.column.content() == Meta.RESCUED) {
            rescuedCell = cell;
        } else if (cell.column.content() instanceof Meta) {
            metaCells.add(cell);
        } else {
            if (!cell.column.nullable()) {
                required.add(cell);
            }
            if (keyedByUser && keys.contains(cell.column.name())) {
                ownKey.add(cell);
            }
        }
    }

    private static void addSlots(List<Cell> cells, PathNode root) {
        Map<String, List<Cell>> byPath = cells.stream()
                .filter(cell -> cell.column.field().isPresent() && !cell.part().isDerived())
                .collect(Collectors.groupingBy(cell -> cell.column.path()));
        int number = 0;
        for (List<Cell> ofField : byPath.values()) {
            Field field = ofField.get(0).column.field().orElseThrow();
            PathNode node = root.addStored(field.path());
            node.slot = new Slot(number++, field, node, ofField);
        }
    }

    private void addSearch(Cell cell, List<Cell> cells, PathNode root) {
        cell.type.textPaths().forEach(path -> root.addTyped(cell.column.path() + "." + path));
        if (cell.part() == Content.Part.WORDS) {
            root.addWords(cell);
        } else if (cell.part() == Content.Part.UNIT) {
            cells.stream()
                    .filter(other -> other.part() == Content.Part.WHOLE
                            && other.column.path().equals(cell.column.path()))
                    .forEach(original -> unitVectors.add(new UnitVector(cell, original)));
        }
    }

    /** What the rows converted so far have rescued; rejected documents do not count. */
    public RescueTally rescues() {
        return tally;
    }

    /** Always the same object: use it before converting the next document. */
    public Row convert(Document document) {
        row.clear();
        rescued.truncate(0);
        oversized = false;
        if (scan(document)) {
            IndexReading index = reading(document.index());
            index.constants.complete(tokens, completed);
            writeMeta(document);
            List<Slot> filled = walker.run();
            for (int i = 0; i < filled.size(); i++) {
                Reason reason = slots.write(filled.get(i), index);
                if (reason != null) {
                    checkUnfit(filled.get(i), reason, document);
                }
            }
            words.write();
            unitVectors.forEach(vector -> vector.write(row, values));
            checkMissing(document);
            if (rescued.size() > 0 && row.reject().isEmpty()) {
                writeRescued(document);
            }
        }
        return row;
    }

    /**
     * A quicker way to the very line that {@link #convert} and {@link Row#appendLoadLine} give, for a flat document that
     * needs no more than copying. False, with nothing appended, if the document is to be converted instead.
     */
    public boolean appendFlatLine(Document document, RowBuffer out, long batch) {
        IndexReading index = reading(document.index());
        if (!index.constants.isEmpty() || !flat.isWorthTrying()) {
            return false;
        }
        row.clear();
        writeMeta(document);
        boolean copied = row.reject().isEmpty() && flat.copy(document, index);
        if (copied) {
            row.appendLoadLine(out, batch);
        }
        return copied;
    }

    private boolean scan(Document document) {
        if (document.length() == 0) {
            row.reject(RowCode.REJECT_NO_SOURCE.at("_source", document.id()));
        } else if (!tokens.scan(document.bytes(), document.offset(), document.length())) {
            row.reject(RowCode.REJECT_NOT_JSON.at("_source", document.id(), tokens.fault()));
        } else if (!tokens.is(Tokens.ROOT, Tokens.Kind.OBJECT)) {
            String reason = Texts.beside(RowConverter.class).get("notObject");
            row.reject(RowCode.REJECT_NOT_JSON.at("_source", document.id(), reason));
        }
        return row.reject().isEmpty();
    }

    private IndexReading reading(String index) {
        if (lastReading == null || !index.equals(lastIndex)) {
            if (readings.size() > INDICES_KEPT) {
                readings.clear();
            }
            IndexMapping own = mappings.get(index);
            lastReading = readings.computeIfAbsent(own == null ? "" : index, key -> new IndexReading(plan, own));
            lastIndex = index;
        }
        return lastReading;
    }

    private void writeMeta(Document document) {
        for (int i = 0; i < metaCells.size(); i++) {
            writeMeta(metaCells.get(i), document);
        }
    }

    private void writeMeta(Cell cell, Document document) {
        Meta meta = (Meta) cell.column.content();
        String text =
                switch (meta) {
                    case ID -> document.id();
                    case INDEX -> document.index();
                    case ROUTING -> document.routing();
                    case TYPE -> document.type();
                    case PARENT -> document.parent().isEmpty() && cell.column.nullable() ? null : document.parent();
                    case SEQ_NO, BATCH, RESCUED -> null;
                };
        if (meta == Meta.SEQ_NO && (document.seqNo() != Document.NO_SEQ_NO || !cell.column.nullable())) {
            row.open(cell);
            row.cells.number(document.seqNo());
            row.close(cell);
        } else if (text != null && (Characters.exceed(text, cell.maxBytes) || Characters.loneSurrogate(text, 0) >= 0)) {
            rejectUnfit(cell, document);
        } else if (text != null) {
            row.open(cell);
            row.cells.quoted(text);
            row.close(cell);
        }
    }

    /** A key may lose the end of a time, which no column could hold; any other change could join two documents. */
    private void checkUnfit(Slot slot, Reason reason, Document document) {
        for (Cell cell : slot.cells) {
            boolean changedKey = ownKey.contains(cell) && reason != Reason.TIME_DIGITS;
            if (changedKey || (cell.isEmpty() && !cell.column.nullable())) {
                rejectUnfit(cell, document);
            }
        }
    }

    private void rejectUnfit(Cell cell, Document document) {
        Column column = cell.column;
        row.reject(RowCode.REJECT_VALUE_UNFIT.at(
                column.path(), document.id(), column.name(), column.type().sql()));
    }

    private void checkMissing(Document document) {
        for (int i = 0; i < required.size(); i++) {
            Cell cell = required.get(i);
            if (cell.isEmpty()) {
                row.reject(RowCode.REJECT_VALUE_MISSING.at(cell.column.path(), document.id(), cell.column.name()));
            }
        }
        if (!ownKey.isEmpty() && ownKey.stream().allMatch(Cell::isEmpty)) {
            row.reject(RowCode.REJECT_NO_KEY.at(ownKey.get(0).column.path(), document.id()));
        }
    }

    private void writeRescued(Document document) {
        Cell cell = rescuedCell;
        if (cell == null) {
            row.reject(RowCode.REJECT_NOWHERE_TO_RESCUE.at(rescued.mainField(), document.id()));
            return;
        }
        for (int longest = cell.maxBytes; !writeRescued(cell, false) && !writeRescued(cell, true); longest /= 2) {
            if (longest < SHORTEST_OMITTED) {
                row.reject(RowCode.REJECT_TOO_LARGE.at(rescued.mainField(), document.id(), Texts.bytes(cell.maxBytes)));
                return;
            }
            oversized = rescued.omitLongerThan(longest);
        }
        rescued.countIn(tally);
    }

    /** Whether the last row lacks a value that even {@code _rescued} could not hold. */
    public boolean leftOutOversized() {
        return oversized;
    }

    private boolean writeRescued(Cell cell, boolean containersAsText) {
        row.open(cell);
        rescued.write(containersAsText);
        return row.closeUnlessTooLong(cell);
    }
}
