package io.es2doris.core.record;

import io.es2doris.core.doris.Server;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.source.Survey;
import io.es2doris.core.state.TableShapes;
import io.es2doris.core.state.Terms;
import io.es2doris.core.text.Lists;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What translating a search needs to know of a table's source, so that it can be done after the cluster has gone.
 *
 * @param fields each version of each field at the root, once, since the days of a log differ in few
 */
record RecordedMapping(
        String source,
        Source.Kind kind,
        List<Field> fields,
        List<Version> versions,
        List<Member> members,
        Terms.Table table) {
    private static final Pattern OF_SEARCHING = Pattern.compile("(analysis|query|sort|mapping)\\..*|max_\\w+|mode");

    /** @param fields places in the list of all */
    record Version(List<Integer> fields, Map<String, String> root, Map<String, String> settings, List<String> types) {}

    /** @param version a place in the list of them */
    record Member(String index, List<String> aliases, int version) {}

    static RecordedMapping of(Source source, Terms.Table table) {
        Map<Field, Integer> fields = new LinkedHashMap<>();
        Map<Version, Integer> versions = new LinkedHashMap<>();
        List<Member> members = new ArrayList<>();
        for (Source.Member member : source.members()) {
            IndexMapping mapping = member.mapping();
            Map<String, String> settings = new TreeMap<>(mapping.settings());
            settings.keySet().removeIf(OF_SEARCHING.asMatchPredicate().negate());
            Version version = new Version(
                    Lists.map(mapping.fields(), field -> place(field, fields)),
                    mapping.root(),
                    settings,
                    mapping.types());
            members.add(new Member(member.index(), member.aliases(), place(version, versions)));
        }
        return new RecordedMapping(
                source.name(),
                source.kind(),
                List.copyOf(fields.keySet()),
                List.copyOf(versions.keySet()),
                members,
                table);
    }

    private static <T> int place(T item, Map<T, Integer> places) {
        return places.computeIfAbsent(item, any -> places.size());
    }

    /** Nothing if the row is not one that a copy could have written. */
    Optional<TablePlan> plan(String name, Job job, Server server) {
        try {
            Survey.Item item =
                    new Survey.Item(new Source(source, kind, Lists.map(members, this::member)), Profile.NONE);
            Plan plan = Plan.of(
                    job.without(JobKeys.DORIS_VERSION), new Survey(List.of(item), List.of()), Optional.of(server));
            return Optional.of(TableShapes.pin(plan.tables().get(0).named(name), table));
        } catch (IllegalArgumentException
                | IndexOutOfBoundsException
                | DateTimeException
                | NoSuchElementException malformed) {
            return Optional.empty();
        }
    }

    private Source.Member member(Member member) {
        Version version = versions.get(member.version);
        return new Source.Member(
                new IndexMapping(
                        member.index,
                        Lists.map(version.fields, fields::get),
                        version.root,
                        version.settings,
                        version.types,
                        List.of()),
                member.aliases,
                true);
    }
}
