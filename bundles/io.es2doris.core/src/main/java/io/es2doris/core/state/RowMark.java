package io.es2doris.core.state;

import io.es2doris.core.document.Document;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;

/** A digest of what a row says of its document and its version. It is stored, so it must never change. */
public record RowMark(boolean indexed, boolean routed, boolean typed, boolean sequenced) {
    public static RowMark of(TablePlan plan) {
        return new RowMark(
                plan.has(Content.Meta.INDEX),
                plan.has(Content.Meta.ROUTING),
                plan.has(Content.Meta.TYPE),
                plan.has(Content.Meta.SEQ_NO));
    }

    public long of(Document document) {
        return of(document.index(), document.id(), document.routing(), document.type(), document.seqNo());
    }

    public long of(String index, String id, String routing, String type, long seqNo) {
        long mark = add(mix(sequenced ? seqNo : 0), id);
        return add(add(add(mark, indexed ? index : ""), routed ? routing : ""), typed ? type : "");
    }

    private static long add(long before, String text) {
        long mark = before;
        for (int i = 0; i < text.length(); i++) {
            mark = mix(mark ^ text.charAt(i));
        }
        return mix(mark + text.length());
    }

    /** One step of SplitMix64. */
    private static long mix(long value) {
        long bits = value + 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
