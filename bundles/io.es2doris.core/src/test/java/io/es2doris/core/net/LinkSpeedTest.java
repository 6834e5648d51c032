package io.es2doris.core.net;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkSpeedTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            one slow reply is too little     | 400/900             | false
            several slow ones                | 400/600 400/600     | true
            small replies only show latency  | 10/5000 100/5000    | false
            six readers on a gigabit         | 4000/380 4000/390 4000/370 | false
            a busy machine, with a fast link | 4000/3000 4000/20   | false
            one that came from the buffer    | 300/1 4000/3000     | true
            """)
    void gzipPaysOnlyOnALinkThatHasProvedSlow(String why, String kilobytesInMillis, boolean slow) {
        LinkSpeed link = new LinkSpeed();
        for (String reply : kilobytesInMillis.split(" ", -1)) {
            String[] parts = reply.split("/", -1);
            link.received(Integer.parseInt(parts[0]) * 1000, TimeUnit.MILLISECONDS.toNanos(Long.parseLong(parts[1])));
        }
        assertEquals(slow, link.isSlow(), why);
    }
}
