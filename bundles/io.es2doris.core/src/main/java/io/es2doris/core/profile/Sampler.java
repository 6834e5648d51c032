package io.es2doris.core.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.HitFields;
import io.es2doris.core.elastic.Reply;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Draws documents from an index at random, in pages that are bounded in bytes.
 *
 * @param storedBytes what a document takes on disk, on average; 0 if that is not known
 * @param glimpsed by index
 */
record Sampler(
        ProfileQueries queries,
        ProfileBuilder builder,
        int documents,
        long storedBytes,
        Map<String, Glimpse> glimpsed) {
    /** Small, since nothing is known yet of how large the documents are. */
    private static final int FIRST_PAGE = 50;

    /** How much larger than its share of the disk a source is taken to be, until a page has shown it. */
    private static final int COMPRESSION = 8;

    private static final int GLIMPSE = 10;
    private static final int LARGEST_PAGE = 2_000;
    private static final int PAGE_BYTES = 4 << 20;
    private static final int REPLY_LIMIT = 32 << 20;
    private static final long SAMPLE_BYTES = 128L << 20;
    private static final int SEED = 1;
    private static final int FEW_INDICES = 16;

    /** To be scored for one request, whose searches must all end within its time limit. */
    private static final long DOCUMENTS_TOGETHER = 1_000_000;

    /** One index's part of the sample. */
    record Quota(Source.Member member, long wanted, long available) {}

    /**
     * What an index's first documents showed.
     *
     * @param largest the bytes of the largest
     * @param whole the page, if it has all the index's documents
     */
    record Glimpse(long total, long largest, Optional<SearchPage> whole) {}

    /** Returns whether it saw every document. */
    boolean sample(List<Source.Member> all, long[] counts) throws MigrationException {
        long[] shares = SampleQuotas.of(counts, documents);
        List<Quota> quotas = IntStream.range(0, shares.length)
                .filter(i -> shares[i] > 0)
                .mapToObj(i -> new Quota(all.get(i), shares[i], counts[i]))
                .toList();
        queries.progress.advance(all.size() - quotas.size());
        boolean sawAll = quotas.size() == all.size();
        for (int from = 0, to; from < quotas.size(); from = to) {
            to = quotas.size() > FEW_INDICES ? endOfGroup(quotas, from) : from + 1;
            List<SearchPage> pages = fetchTogether(quotas.subList(from, to));
            for (int i = from; i < to; i++) {
                Optional<SearchPage> first =
                        pages.stream().skip(i - from).findFirst().filter(page -> Searches.isComplete(page.envelope()));
                first = first.isPresent() ? first : glimpsedWhole(quotas.get(i));
                sawAll &= sample(quotas.get(i), first) == quotas.get(i).available;
                queries.progress.advance(1);
            }
        }
        return sawAll;
    }

    private Optional<SearchPage> glimpsedWhole(Quota quota) {
        return Optional.ofNullable(glimpsed.get(quota.member.index()))
                .flatMap(Glimpse::whole)
                .filter(any -> quota.wanted == quota.available);
    }

    /** Of as many shares as fit one page, and at least one. */
    private int endOfGroup(List<Quota> quotas, int from) {
        int to = from + 1;
        long wanted = quotas.get(from).wanted;
        long available = quotas.get(from).available;
        for (; to < quotas.size(); to++) {
            wanted += quotas.get(to).wanted;
            available += quotas.get(to).available;
            if (wanted > FIRST_PAGE || available > DOCUMENTS_TOGETHER) {
                break;
            }
        }
        return to;
    }

    /** Spares a large family a request for each index. Whatever goes wrong is left to those, which name the index. */
    private List<SearchPage> fetchTogether(List<Quota> group) throws MigrationException {
        if (group.size() == 1) {
            return List.of();
        }
        List<JsonNode> lines = new ArrayList<>();
        List<HitFields> asked = new ArrayList<>();
        for (Quota quota : group) {
            lines.add(Json.object()
                    .put("index", String.join(",", Scope.of(quota.member).names())));
            asked.add(HitFields.of(quota.member.mapping()));
            lines.add(asked.get(asked.size() - 1)
                    .ask(search(quota, 0, MissingNode.getInstance()).put("size", quota.wanted)));
        }
        try {
            List<SearchPage> pages = ask(
                            queries,
                            Request.multiSearch(lines)
                                    .with("max_concurrent_searches", 1)
                                    .limitedTo(REPLY_LIMIT),
                            asked)
                    .responses();
            return pages.size() == group.size() ? pages : List.of();
        } catch (ClusterException e) {
            queries.requireRefusal(e);
            return List.of();
        }
    }

    /**
     * @param first the whole quota, if that has been fetched
     * @return how many different documents it saw
     */
    private long sample(Quota quota, Optional<SearchPage> first) throws MigrationException {
        Source.Member member = quota.member;
        long wanted = quota.wanted;
        if (!member.mapping().keepsSource() && member.mapping().recovered().isEmpty()) {
            return 0;
        }
        Set<List<String>> seen = new HashSet<>();
        JsonNode after = MissingNode.getInstance();
        long size = firstPage(quota);
        long largest = LARGEST_PAGE;
        long bytes = 0;
        while (seen.size() < wanted && bytes < wanted * (SAMPLE_BYTES / documents)) {
            size = Math.min(size, wanted - seen.size());
            SearchPage page;
            try {
                page = seen.isEmpty() && first.isPresent()
                        ? first.get()
                        : fetch(
                                queries,
                                member,
                                search(quota, seen.size(), after).put("size", size),
                                REPLY_LIMIT);
            } catch (ClusterException e) {
                // An index can set its own limit on the size of a page.
                if (size > 1
                        && (e.is(ClusterCode.CLUSTER_REPLY_TOO_LARGE)
                                || e.reason().contains("max_result_window"))) {
                    largest = (size + 3) / 4;
                    size = largest;
                    continue;
                }
                queries.goWithout("sample", member.index(), e);
                break;
            }
            int before = seen.size();
            List<Document> found = withSource(page);
            for (Document document : found) {
                if (seen.add(List.of(document.id(), document.routing(), document.type()))) {
                    builder.add(document);
                    bytes += document.length();
                }
            }
            if (!Searches.isComplete(page.envelope())) {
                queries.attempt("sample", member.index(), () -> queries.requireWhole(page.envelope()));
                break;
            } else if (seen.size() == before || found.size() < size) {
                break;
            }
            after = page.lastSort();
            size = Math.max(1, Math.min(largest, (long) PAGE_BYTES * seen.size() / Math.max(1, bytes)));
        }
        return seen.size();
    }

    /**
     * The first few documents, which cost no more than counting them all, or a sample's worth of a small index. None if
     * anything goes wrong.
     *
     * @param stored the index's bytes on disk, if they are known
     * @param indices how many share a page's room
     */
    static Optional<Glimpse> glimpse(
            ProfileQueries queries, Source.Member member, @Nullable Long stored, int indices, int sampleSize)
            throws MigrationException {
        long room = PAGE_BYTES / indices;
        Optional<SearchPage> first = stored != null && stored * COMPRESSION <= room && takesLargestPage(member)
                ? first(queries, member, Math.min(sampleSize, LARGEST_PAGE), PAGE_BYTES)
                : Optional.empty();
        return (first.isPresent() ? first : first(queries, member, GLIMPSE, REPLY_LIMIT))
                .map(page -> new Glimpse(
                        page.total(),
                        page.documents().stream()
                                .mapToLong(Document::length)
                                .max()
                                .orElse(0),
                        Optional.of(page)
                                .filter(any -> page.documents().size() == page.total() && page.length() <= room)));
    }

    private static Optional<SearchPage> first(ProfileQueries queries, Source.Member member, int size, int bytes)
            throws MigrationException {
        try {
            ObjectNode body = next(member, 0).put("track_total_hits", true).put("size", size);
            return Optional.of(fetch(queries, member, body, bytes))
                    .filter(page -> Searches.isComplete(page.envelope()));
        } catch (ClusterException e) {
            queries.requireRefusal(e);
            return Optional.empty();
        }
    }

    /**
     * Each page of the sample scores every document of its index, so they should be few. The bytes on disk guard against
     * a glimpse that is unlike the rest.
     */
    private long firstPage(Quota quota) {
        Glimpse glimpse = glimpsed.get(quota.member.index());
        long largest = glimpse == null ? 0 : glimpse.largest;
        return largest == 0 || storedBytes == 0
                ? FIRST_PAGE
                : Math.max(1, Math.min(LARGEST_PAGE, PAGE_BYTES / Math.max(largest, COMPRESSION * storedBytes)));
    }

    private static ObjectNode search(Quota quota, int seen, JsonNode after) {
        Source.Member member = quota.member;
        // Without a seed, draws would never add up to the whole index. With one, they would unpack it in no order.
        boolean fitsWindow = quota.available <= LARGEST_PAGE && takesLargestPage(member);
        boolean inOrder = quota.wanted == quota.available && (fitsWindow || !member.sequenced());
        return inOrder ? next(member, seen) : random(member, after);
    }

    private static boolean takesLargestPage(Source.Member member) {
        return !member.mapping().settings().containsKey("max_result_window");
    }

    private static ObjectNode next(Source.Member member, int from) {
        return ProfileQueries.searchOf(Scope.of(member), Searches.everything())
                .put("sort", "_doc")
                .put("from", from);
    }

    private static ObjectNode random(Source.Member member, JsonNode after) {
        // A seed gives the same plan on every run. Without sequence numbers it would load every _id into the heap.
        ObjectNode random =
                member.sequenced() ? Json.object().put("seed", SEED).put("field", "_seq_no") : Json.object();
        ObjectNode scored = Searches.object("random_score", random).put("boost_mode", "replace");
        ObjectNode body = ProfileQueries.searchOf(Scope.of(member), Searches.object("function_score", scored));
        if (member.sequenced()) {
            body.putArray("sort").add("_score").add("_doc");
        }
        if (!after.isMissingNode()) {
            body.set("search_after", after);
        }
        return body;
    }

    private static SearchPage fetch(ProfileQueries queries, Source.Member member, ObjectNode body, int bytes)
            throws MigrationException {
        HitFields fields = HitFields.of(member.mapping());
        return ask(
                queries,
                Request.search(Scope.of(member).names(), fields.ask(body)).limitedTo(bytes),
                List.of(fields));
    }

    /** A broken reply gives an incomplete page. */
    private static SearchPage ask(ProfileQueries queries, Request request, List<HitFields> asked)
            throws MigrationException {
        queries.spare();
        Reply reply =
                queries.cluster.askIfAble(() -> queries.cluster.bytes(request, queries.progress), queries.progress);
        try {
            return queries.cluster.page(reply, asked);
        } catch (IOException broken) {
            return new SearchPage(Json.object(), List.of(), new int[0], false, reply.bytes(), reply.length());
        }
    }

    private static List<Document> withSource(SearchPage page) {
        return page.documents().stream().filter(hit -> hit.length() > 0).toList();
    }
}
