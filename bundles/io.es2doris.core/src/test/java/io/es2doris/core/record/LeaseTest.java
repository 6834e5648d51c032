package io.es2doris.core.record;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.settings.Part;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeaseTest {
    private static Lease of(Holder holder, Part part) {
        return new Lease("run", holder, MigrationStatus.State.COPYING, part, List.of("t"), 1, 0);
    }

    @ParameterizedTest(name = "{0}, {1} s old")
    @CsvSource({
        "parent, 90, true",
        "parent, 91, false",
        "ended, 0, false",
        "reused id, 0, false",
        "other machine, 90, true",
        "other container, 0, true",
        "this process, 0, false"
    })
    void itHoldsUntilItLapsesOrItsProcessIsKnownToHaveEnded(String holder, long age, boolean inForce) {
        Holder here = Holder.THIS;
        ProcessHandle parent = ProcessHandle.current().parent().orElseThrow();
        long unused = Integer.MAX_VALUE - 1;
        Holder who =
                switch (holder) {
                    case "parent" ->
                        new Holder(
                                "u",
                                here.host(),
                                here.space(),
                                parent.pid(),
                                parent.info().startInstant().orElseThrow().toEpochMilli());
                    case "ended" -> new Holder("u", here.host(), here.space(), unused, 1);
                    case "reused id" -> new Holder("u", here.host(), here.space(), here.pid(), 1);
                    case "other machine" -> new Holder("u", "elsewhere", here.space(), unused, 1);
                    case "other container" -> new Holder("u", here.host(), "pid:[1]", unused, 1);
                    default -> here;
                };

        assertEquals(inForce, of(who, Part.WHOLE).isInForce(age));
    }

    @ParameterizedTest
    @CsvSource({"1/1, 1/1, true", "1/1, 2/2, true", "1/2, 1/2, true", "1/2, 2/3, true", "1/2, 2/2, false"})
    void onlyOtherPartsOfOneDivisionGoSideBySide(String held, String wanted, boolean excluded) {
        assertEquals(
                excluded,
                of(Holder.THIS, Part.parse(held).orElseThrow())
                        .excludes(Part.parse(wanted).orElseThrow()));
    }
}
