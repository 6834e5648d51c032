package io.es2doris.core.convert;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.export.report.Assessment;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Count;
import io.es2doris.core.profile.FieldProfile;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Survey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AssessmentReportTest {
    private static String report(String yaml) {
        FieldProfile values = new FieldProfile(
                Count.UNKNOWN,
                Count.UNKNOWN,
                Count.UNKNOWN,
                Optional.empty(),
                0,
                0,
                0,
                0,
                false,
                List.of("<b>private</b>"));
        List<Source> sources = Plans.sources(
                "{'small': {'mappings': {'properties': {'n': {'type': 'long'}}}}, '<img src=x>': {'mappings': {'properties': {'<script>': {'type': 'nested'}}}}}");
        List<Survey.Item> items = IntStream.range(0, 2)
                .mapToObj(i -> new Survey.Item(
                        sources.get(i),
                        new Profile(
                                OptionalLong.of(10),
                                OptionalLong.of(1024L << (2 * i)),
                                10,
                                0,
                                Count.UNKNOWN,
                                false,
                                Map.of("n", values),
                                Map.of(),
                                List.of(),
                                List.of())))
                .toList();
        Job job = Plans.job(yaml);
        return Assessment.html(job, Plan.of(job, new Survey(items, List.of()), Optional.empty()));
    }

    @Test
    void showsSizesDecisionsLossesAndDdlWithNamesAsText() {
        String html = report("");
        for (String expected : List.of(
                "width:100%\"",
                "width:25%\"",
                "5.0 KB",
                "Converts cleanly",
                "What needs a decision",
                "What queries lose",
                "CREATE TABLE IF NOT EXISTS `small`",
                "&lt;script&gt;")) {
            assertTrue(html.contains(expected), expected);
        }
        assertFalse(Pattern.compile("<script|<img|<link|https?://|private")
                .matcher(html)
                .find());
    }

    @Test
    void exampleValuesAppearOnlyOnRequest() {
        assertTrue(report("output: {report_examples: true}").contains("&lt;b&gt;private&lt;/b&gt;"));
    }
}
