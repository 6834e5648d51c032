package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Gives each source of a job a legal table name of its own. */
public final class TableNames {
    /** @param chosen by the user, or by a table that exists; any other name is also kept from needing backticks */
    public record Wish(String source, String name, boolean chosen, boolean unicode) {}

    public record Granted(String name, List<Diagnostic> diagnostics) {}

    private TableNames() {}

    /** Every name that this or an earlier release may have granted for what the job calls a source's table. */
    public static Set<String> possible(String source, String wished, boolean chosen) {
        Set<String> names = new LinkedHashSet<>();
        for (String name : chosen ? List.of(wished) : List.of(Names.unquoted(wished), wished)) {
            for (String legal : List.of(Names.TABLE.legal(name, true), Names.TABLE.legal(name, false))) {
                names.add(legal);
                names.add(ofLoser(legal, source));
            }
        }
        return names;
    }

    private static String ofLoser(String legal, String source) {
        return Names.TABLE.withSuffix(legal, "_" + Names.digest(source));
    }

    /**
     * In the order of the wishes. A name that is legal as wished wins a clash, and the loser's suffix comes from its
     * source's name, so that it does not change when other indices come and go.
     */
    public static List<Granted> grant(List<Wish> wishes) {
        List<String> legal = Lists.map(
                wishes, wish -> Names.TABLE.legal(wish.chosen ? wish.name : Names.unquoted(wish.name), wish.unicode));
        Comparator<Integer> claim = Comparator.comparing(
                        (Integer i) -> !legal.get(i).equals(wishes.get(i).name))
                .thenComparing(i -> wishes.get(i).source);
        TakenNames taken = new TakenNames(Names.TABLE);
        Granted[] granted = new Granted[wishes.size()];
        List<Integer> losers = new ArrayList<>();
        for (int i : IntStream.range(0, wishes.size()).boxed().sorted(claim).toList()) {
            String wished = wishes.get(i).name;
            String name = legal.get(i);
            if (!taken.takeIfFree(name)) {
                losers.add(i);
            }
            granted[i] = new Granted(
                    name, name.equals(wished) ? List.of() : List.of(PlanCode.TABLE_RENAMED.at(wished, name)));
        }
        for (int i : losers) {
            String source = wishes.get(i).source;
            String name = taken.take(ofLoser(legal.get(i), source));
            granted[i] = new Granted(name, List.of(PlanCode.TABLE_NAME_CLASH.at(source, legal.get(i), name)));
        }
        return List.of(granted);
    }
}
