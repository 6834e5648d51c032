package io.es2doris.core.mapping;

import io.es2doris.core.text.Lists;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What becomes one table: an index, a template, or a family of indices. */
public record Source(String name, Kind kind, List<Member> members) {
    public enum Kind {
        INDEX,
        ALIAS,
        DATA_STREAM,
        /** Indices that the user joined, such as the days of one log. */
        FAMILY,
        /** A mapping that came from a file or text. */
        FILE
    }

    /**
     * One concrete index.
     *
     * @param aliases if any, it is read through these, with a term on {@code _index}, so that their filters hold
     * @param sequenced whether its documents have a {@code _seq_no}
     */
    public record Member(IndexMapping mapping, List<String> aliases, boolean sequenced) {
        public Member {
            aliases = List.copyOf(aliases);
        }

        public String index() {
            return mapping.name();
        }
    }

    public Source {
        if (members.isEmpty()) {
            throw new IllegalArgumentException("No index in " + name);
        }
        members = List.copyOf(members);
    }

    public static Source of(IndexMapping mapping) {
        return new Source(mapping.name(), Kind.FILE, List.of(new Member(mapping, List.of(), false)));
    }

    /** One family of all their indices. An index that two of them share is read once, through either's filter. */
    public static Source merge(String name, List<Source> sources) {
        Map<String, Member> members = new LinkedHashMap<>();
        sources.stream()
                .flatMap(source -> source.members.stream())
                .forEach(member -> members.merge(member.index(), member, Source::either));
        boolean streams = sources.stream().allMatch(source -> source.kind == Kind.DATA_STREAM);
        boolean files = sources.stream().allMatch(source -> source.kind == Kind.FILE);
        return new Source(
                name, streams ? Kind.DATA_STREAM : files ? Kind.FILE : Kind.FAMILY, List.copyOf(members.values()));
    }

    private static Member either(Member one, Member other) {
        List<String> aliases = one.aliases.isEmpty() || other.aliases.isEmpty()
                ? List.of()
                : Lists.concat(one.aliases, other.aliases).stream().distinct().toList();
        return new Member(one.mapping, aliases, one.sequenced);
    }

    public List<String> indices() {
        return Lists.map(members, Member::index);
    }

    public List<IndexMapping> mappings() {
        return Lists.map(members, Member::mapping);
    }

    /** The index that takes writes, as far as names tell: dates and generations sort in order. */
    public IndexMapping newest() {
        return Collections.max(mappings(), Comparator.comparing(IndexMapping::name));
    }

    /** Whether it has, or may come to have, more than one index, in which case {@code _id} alone is no identity. */
    public boolean spansIndices() {
        return members.size() > 1 || kind == Kind.ALIAS || kind == Kind.DATA_STREAM || kind == Kind.FAMILY;
    }
}
