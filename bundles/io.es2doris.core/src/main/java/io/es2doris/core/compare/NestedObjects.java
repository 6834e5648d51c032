package io.es2doris.core.compare;

import com.fasterxml.jackson.databind.node.TextNode;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.Tokens;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.source.Identity;
import io.es2doris.core.text.Lists;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads a parent's rows as the documents of one of its children. For one thread. */
public final class NestedObjects {
    private final Child child;
    private final StoredRows parents;
    private final int text;
    private final int rescued;
    private final String key;
    private final Tokens tokens = new Tokens();

    /**
     * @param documents one for each object, such as {@code {"_position": 0, "items": {…}}}
     * @param whole false if the field had more than the row's column holds, or than objects
     */
    public record Split(List<Document> documents, boolean whole) {}

    public NestedObjects(Comparison parent, Child child, Progress progress) throws MigrationException {
        this.child = child;
        List<Column> columns =
                Lists.filter(parent.table().columns(), column -> column.field().isEmpty() || child.isMadeFrom(column));
        parents = StoredRows.of(parent.context(), parent.table().withColumns(columns), progress);
        text = Lists.map(columns, child::isMadeFrom).indexOf(true);
        rescued = Lists.map(columns, Column::content).indexOf(Content.Meta.RESCUED);
        key = TextNode.valueOf(child.path()).toString();
    }

    /** With just the columns that this reads. */
    StoredRows parents() {
        return parents;
    }

    /** One attempt. */
    public void readAll(TaskGroup.ItemTask<List<Document>> sink, Progress progress) throws MigrationException {
        parents.where(Sql.name(parents.plan().columns().get(text).name()) + " IS NOT NULL")
                .readValues(row -> sink.run(of(row).documents()), progress);
    }

    /** As the child's rows have it. */
    Identity identityOf(Entry parent) {
        Identity own = parent.identity();
        TablePlan table = child.table();
        return new Identity(
                table.has(Content.Meta.INDEX) ? indexOf(parent) : "",
                own.id(),
                table.has(Content.Meta.ROUTING) ? own.routing() : "",
                table.has(Content.Meta.TYPE) ? own.type() : "");
    }

    private String indexOf(Entry parent) {
        TablePlan table = parents.plan();
        return table.has(Content.Meta.INDEX)
                ? parent.identity().index()
                : table.source().indices().get(0);
    }

    /** Whether the row has the field's text, which it lacks if that was too long for its column. */
    boolean hasText(Entry parent) {
        return parent.values().containsKey(text);
    }

    /** Nulls take no position, and arrays within the array are flattened, as in Elasticsearch. */
    public Split of(Entry parent) {
        String written = parent.values().get(text);
        if (written == null) {
            return new Split(
                    List.of(),
                    AddedColumns.parse(parent.values().get(rescued))
                            .propertyStream()
                            .noneMatch(member -> (member.getKey() + ".").startsWith(child.path() + ".")));
        }
        byte[] json = written.getBytes(StandardCharsets.UTF_8);
        if (!tokens.scan(json, 0, json.length)) {
            return new Split(List.of(), false);
        }
        List<Document> documents = new ArrayList<>();
        boolean whole = true;
        for (int token = Tokens.ROOT; token < tokens.after(Tokens.ROOT); ) {
            if (tokens.is(token, Tokens.Kind.OBJECT)) {
                documents.add(document(parent, documents.size(), tokens.text(token)));
            }
            whole &= tokens.isContainer(token) || tokens.is(token, Tokens.Kind.NULL);
            token = tokens.is(token, Tokens.Kind.ARRAY) ? token + 1 : tokens.after(token);
        }
        return new Split(documents, whole);
    }

    private Document document(Entry parent, int position, String object) {
        Identity own = identityOf(parent);
        byte[] source = ("{\"" + Child.POSITION + "\":" + position + "," + key + ":" + object + "}")
                .getBytes(StandardCharsets.UTF_8);
        return new Document(
                indexOf(parent), own.id(), own.routing(), own.type(), "", Document.NO_SEQ_NO, source, 0, source.length);
    }
}
