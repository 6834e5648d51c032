package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.LoadFault;
import io.es2doris.testkit.doris.SqlFault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Draws a history of a source and its table, runs the product through it, and compares the two by plain searches and
 * SQL. For a long run, give {@code -Dhistories=1-500}.
 */
@Timeout(600)
class RandomHistoryTest {
    private static final int STEPS = 24;

    private final SearchServer es = SearchServers.openSearch();
    private final String alias = SearchServer.uniqueName("history");
    private final List<String> live = new ArrayList<>();
    /** The rows that indices had when retention dropped them. */
    private final Set<String> history = new TreeSet<>();

    private final Set<String> dropped = new HashSet<>();
    /** Each index, with those whose documents it has taken over. */
    private final Map<String, Set<String>> lineage = new HashMap<>();

    private final List<String> story = new ArrayList<>();
    private Random random;
    private Model model;
    private boolean hasChild;
    private boolean stateWasLost;
    private boolean recordWasLost;
    private int names;
    private int ids;

    @AutoClose
    private Rig<Doris> rig;

    static IntStream seeds() {
        String[] range = System.getProperty("histories", "1-4").split("-", -1);
        return IntStream.rangeClosed(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
    }

    @AfterEach
    void dropIndices() {
        es.delete("/" + alias + "-*");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void equalIsNeverFalseAndOneMoreCopyReachesIt(int seed, @TempDir Path folder) throws Exception {
        random = new Random(new SplittableRandom(seed).nextLong());
        model = seed % 2 == 0 ? Model.UNIQUE : Model.DUPLICATE;
        rig = Rig.plain(folder).from(alias, model).set(CopyKeys.BATCH_ROWS, 40);
        hasChild = seed % 4 >= 2;
        if (hasChild) {
            rig.set(TableKeys.CHILD_TABLES, "items");
        }
        rollOver();
        rig.copy();
        for (int step = 0; step < STEPS; step++) {
            act();
            if (random.nextInt(3) == 0) {
                runTheProduct();
            }
        }
        // They are no migration's to remove.
        sql("DELETE FROM copied WHERE _id = 'stranger'");
        refresh();

        rig.set(CutoverKeys.DELETES, true).set(CopyKeys.ACCEPT_REMOVAL, true);
        // With no journal, no record and no row of a document that is left, nothing shows whose the table is.
        boolean unrecognisable =
                recordWasLost && rows().stream().allMatch(row -> dropped.contains(row.split(" ", -1)[0]));
        RunResult<CopiedTable> last = rig.run();

        Verdict verdict = last.tables().get(0).verdict().verdict();
        assertTrue(
                verdict == Verdict.EQUAL || (unrecognisable && verdict == Verdict.NOT_CHECKED),
                () -> story + Rig.describe(last));
        check(verdict);
    }

    private void act() {
        String index = live.get(random.nextInt(live.size()));
        int draw = random.nextInt(20);
        story.add(
                switch (draw) {
                    case 0, 1, 2 ->
                        write(
                                index,
                                Stream.generate(() -> "d" + ++ids)
                                        .limit(1 + random.nextInt(20))
                                        .toList());
                    case 3, 4, 5, 6 -> write(index, someIds(index, 6));
                    case 7, 8 -> delete(index);
                    case 9 -> rollOver();
                    case 10 -> drop();
                    case 11, 12, 13 -> move(index);
                    case 14 -> loseState();
                    default -> edit(index, draw);
                });
    }

    private String write(String index, List<String> some) {
        StringBuilder lines = new StringBuilder();
        for (String id : some) {
            lines.append("{\"index\": {\"_id\": \"%s\"}}\n%s\n".formatted(id, document(random.nextInt(1_000_000))));
        }
        es.bulk(index, lines.toString());
        return "write " + index + some;
    }

    private String document(int n) {
        String items = Lists.join(items(n), item -> "{\"k\": " + item + "}", ", ");
        return Rig.document(n).replace("}", hasChild ? ", \"items\": [" + items + "]}" : "}");
    }

    private static List<Integer> items(int n) {
        return IntStream.range(n, n + n % 4).boxed().toList();
    }

    private List<String> someIds(String index, int most) {
        es.refresh(index);
        List<String> all = new ArrayList<>(es.get("/" + index + "/_search?size=10000&_source=false")
                .at("/hits/hits")
                .findValuesAsText("_id"));
        Collections.sort(all);
        Collections.shuffle(all, random);
        return List.copyOf(all.subList(0, 1 + random.nextInt(most)));
    }

    private String delete(String index) {
        List<String> some = someIds(index, 3);
        some.forEach(id -> es.delete("/" + index + "/_doc/" + id));
        return "delete " + index + some;
    }

    private String rollOver() {
        String index = Rig.numbered(es, alias + "-" + "%06d".formatted(++names), 1 + random.nextInt(2), 0);
        if (hasChild) {
            es.put(
                    "/" + index + "/_mapping",
                    """
    {"properties": {"items": {"type": "nested", "properties": {"k": {"type": "long"}}}}}""");
        }
        es.put("/" + index + "/_alias/" + alias, "{}");
        live.add(index);
        lineage.put(index, Set.of(index));
        write(index, Stream.generate(() -> "d" + ++ids).limit(40).toList());
        return "roll over to " + index;
    }

    /** By retention, or by taking it off the alias. */
    private String drop() {
        if (live.size() == 1) {
            return rollOver();
        }
        String index = live.remove(0);
        dropped.addAll(lineage.get(index));
        rows().stream().filter(row -> row.startsWith(index + " ")).forEach(history::add);
        es.delete("/" + index + (random.nextBoolean() ? "" : "/_alias/" + alias));
        return "drop " + index;
    }

    private String move(String index) {
        int shards = Moves.shards(es, index);
        List<Moves> ways =
                Stream.of(Moves.values()).filter(way -> way.suits(shards)).toList();
        Moves way = ways.get(random.nextInt(ways.size()));
        String successor = alias + "-moved" + ++names;
        way.move(es, alias, index, successor);
        live.set(live.indexOf(index), successor);
        lineage.put(successor, Set.copyOf(Lists.concat(lineage.get(index), List.of(successor))));
        return way + " " + index + " to " + successor;
    }

    private String loseState() {
        rig.loseState();
        stateWasLost = true;
        if (random.nextBoolean()) {
            return "lose the state";
        }
        recordWasLost = true;
        return "lose the state, " + sql("DROP TABLE IF EXISTS es2doris_migrations");
    }

    /** Someone else's edit of the table, which leaves the row's marks as they are. */
    private String edit(String index, int draw) {
        String id = someIds(index, 1).get(0);
        String where = " WHERE _id = '" + id + "' AND _index = '" + index + "'";
        if (hasChild && random.nextBoolean()) {
            String again = "INSERT INTO copied_items (_id, _index, _position, k, _batch) SELECT _id, _index, ";
            return sql(
                    switch (draw) {
                        case 15, 16 -> "DELETE FROM copied_items" + where + " AND _position = " + (draw - 15);
                        case 17 -> again + "_position, k + 1, _batch FROM copied_items" + where;
                        default -> again + "_position + " + (draw - 18) + ", k, _batch FROM copied_items" + where;
                    });
        }
        String marks = model == Model.UNIQUE ? "_batch, _seq_no" : "_batch";
        marks = hasChild ? "items, " + marks : marks;
        String copy = "INSERT INTO copied (_id, _index, n, tags, at, " + marks + ") SELECT ";
        return sql(
                switch (draw) {
                    case 15, 16 -> "DELETE FROM copied" + where;
                    case 17 -> copy + "_id, _index, n + 1, tags, at, " + marks + " FROM copied" + where;
                    case 18 ->
                        copy + "_id, _index, n, tags, at, " + marks + (model == Model.UNIQUE ? " + 1000" : "")
                                + " FROM copied" + where;
                    default ->
                        random.nextBoolean()
                                ? "DELETE FROM copied WHERE _id = 'stranger'"
                                : copy + "'stranger', _index, n, tags, at, " + marks.replace("_batch", "NULL")
                                        + " FROM copied" + where;
                });
    }

    private String sql(String statement) {
        rig.doris.execute(statement);
        return statement;
    }

    /** Searches would show it within a second, for which the product would wait. */
    private void refresh() {
        es.refresh(alias);
    }

    private void runTheProduct() throws Exception {
        refresh();
        rig.set(CutoverKeys.DELETES, random.nextInt(3) == 0).set(CopyKeys.VERIFY, random.nextInt(5) > 0);
        int way = random.nextInt(12);
        story.add("run " + way + ", deletes " + rig.job.isOn(CutoverKeys.DELETES) + ", verify "
                + rig.job.isOn(CopyKeys.VERIFY));
        int request = 12 + random.nextInt(40);
        if (way == 0) {
            AtomicReference<Process> child = new AtomicReference<>();
            rig.proxy
                    .on(
                            any -> true,
                            HttpFault.before(() -> child.get().toHandle().destroyForcibly()))
                    .after(request);
            child.set(rig.startInSmallHeap());
            child.get().getInputStream().readAllBytes();
            child.get().waitFor();
        } else if (way == 1) {
            int before = rig.proxy.requests().size();
            rig.run(() -> rig.proxy.requests().size() > before + request + 10);
        } else if (way < 4) {
            check(rig.verify().verdict());
        } else {
            if (way < 7) {
                rig.proxy.on(any -> true, HttpFault.loseReply()).after(request);
                if (rig.doris instanceof DorisDouble doris) {
                    doris.onLoad(LoadFault.loseReply());
                    doris.onStatement("^DELETE", SqlFault.dropConnection().afterEffect());
                }
            }
            RunResult<CopiedTable> result = rig.run();
            story.add(result.tables().get(0).verdict().summary());
            check(result.tables().get(0).verdict().verdict());
        }
        rig.proxy.clearFaults();
        if (rig.doris instanceof DorisDouble doris) {
            doris.clearFaults();
        }
        rig.unset(CopyKeys.VERIFY);
    }

    private List<String> rows() {
        return rig.doris.select("SELECT _index, _id, n FROM copied").stream()
                .map(row -> row.get("_index") + " " + row.get("_id") + " " + row.get("n"))
                .sorted()
                .toList();
    }

    private void check(Verdict verdict) {
        List<String> rows = rows();
        assertEquals(
                List.of(),
                history.stream()
                        .filter(row -> !rows.contains(row) && !row.contains("stranger"))
                        .toList(),
                () -> "History was lost: " + story);
        if (verdict != Verdict.EQUAL) {
            return;
        }
        List<String> documents = es.get("/" + alias + "/_search?size=10000")
                .at("/hits/hits")
                .valueStream()
                .map(hit -> hit.path("_index").asText() + " " + hit.path("_id").asText() + " " + hit.at("/_source/n"))
                .sorted()
                .toList();
        Set<String> present =
                documents.stream().map(document -> document.split(" ", -1)[1]).collect(Collectors.toSet());
        // With no journal, nothing tells the last rows of a moved index from those of a dropped one.
        Predicate<String[]> kept = row ->
                dropped.contains(row[0]) || (stateWasLost && !live.contains(row[0]) && !present.contains(row[1]));
        assertEquals(
                documents,
                rows.stream().filter(row -> !kept.test(row.split(" ", -1))).toList(),
                story::toString);
        if (hasChild) {
            checkChild(rows.stream().map(row -> row.split(" ", -1)).toList(), kept);
        }
    }

    /** A kept row may have been edited, so only that it is there says anything of its children. */
    private void checkChild(List<String[]> parents, Predicate<String[]> kept) {
        List<String> due = new ArrayList<>();
        Set<String> unchecked = new HashSet<>();
        for (String[] row : parents) {
            if (kept.test(row)) {
                unchecked.add(row[0] + " " + row[1]);
            } else {
                int n = Integer.parseInt(row[2]);
                items(n).forEach(k -> due.add(row[0] + " " + row[1] + " " + (k - n) + " " + k));
            }
        }
        assertEquals(
                due.stream().sorted().toList(),
                rig.doris.select("SELECT _index, _id, _position, k FROM copied_items").stream()
                        .filter(row -> !unchecked.contains(row.get("_index") + " " + row.get("_id")))
                        .map(row -> row.get("_index") + " " + row.get("_id") + " " + row.get("_position") + " "
                                + row.get("k"))
                        .sorted()
                        .toList(),
                story::toString);
    }
}
