package io.es2doris.core.searches;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.Child;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.query.Fidelity;
import io.es2doris.core.query.SearchedTable;
import io.es2doris.core.query.Translation;
import io.es2doris.core.query.input.RequestFile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.SearchNote;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchSettingsTest {
    private static final Survey SURVEY = new Survey(
            List.of(new Survey.Item(
                    Plans.source(
                            """
            'at': {'type': 'date'}, 'sku': {'type': 'keyword'}, 'code': {'type': 'keyword', 'index': false},
            'items': {'type': 'nested', 'properties': {'n': {'type': 'long'}}},
            'log': {'type': 'match_only_text'}, 'user': {'properties': {'bio': {'type': 'text'}, 'age': {'type': 'long'}}}"""),
                    Profile.NONE)),
            List.of());

    private final List<Diagnostic> findings = new ArrayList<>();

    private Job shaped(String yaml, String searches) throws MigrationException {
        return SearchSettings.apply(
                Plans.job(yaml),
                RequestFile.parse("app", Plans.json(searches), Optional.empty()),
                SURVEY,
                Optional.empty(),
                findings::add);
    }

    private static TablePlan table(Job job) {
        return Plan.of(job, SURVEY, Optional.empty()).tables().get(0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            {'term': {'code': 'a'}}          | code: It has "index: inverted" because of app.
            {'match_phrase': {'log': 'a b'}} | log: It has "index: unicode" because of app.
            {'ids': {'values': ['1']}}       | _id: It has "include_id: true" because of app.
            {'match': {'user.bio': 'a'}}     | user: It has "flatten: true" because of app.
            """)
    void aSearchGetsWhatItNeedsAndThePlanSaysWhoAsked(String query, String note) throws MigrationException {
        TablePlan table = table(shaped("{}", query));
        assertTrue(
                Plans.diagnostic(table, SearchNote.NEEDED_BY_SEARCH).message().startsWith(note),
                table.diagnostics().toString());
        Translation translation =
                SearchedTable.of(table, "").translate(Json.read("", Plans.json("{'query': " + query + "}")));
        assertEquals(List.of(), translation.needs());
        assertNotEquals(Fidelity.REFUSED, translation.fidelity());
        assertEquals(List.of(), findings);
    }

    @Test
    void aNestedSearchGetsItsChildTableFromACopy() throws MigrationException {
        TablePlan table = table(
                shaped("copy: {enabled: true}", "{'nested': {'path': 'items', 'query': {'term': {'items.n': 1}}}}"));
        assertEquals(List.of("items"), Lists.map(table.children(), Child::path));
        assertEquals(
                "It has \"child_table: true\" because of app.",
                Plans.diagnostic(table, SearchNote.NEEDED_BY_SEARCH).cause());
    }

    @Test
    void aSearchThatTheTableServesChangesNothing() throws MigrationException {
        assertEquals(Plans.job("copy: {enabled: true}"), shaped("copy: {enabled: true}", "{'term': {'sku': 'a'}}"));
    }

    @Test
    void theUsersOwnSettingStandsAndTheSearchIsNamed() throws MigrationException {
        String yaml = "{copy: {enabled: true}, table: {columns: {log: {index: none}}}}";
        assertEquals(Plans.job(yaml), shaped(yaml, "{'match': {'log': 'a'}}"));
        assertEquals(
                List.of("log SEARCH_NEED_UNMET"), Lists.map(findings, found -> found.field() + " " + found.code()));
    }

    @Test
    void aSavedJobRepeatsThePlanWithoutTheSearches() throws MigrationException {
        Job job = shaped("{query: {searches: app.log}}", "{'term': {'code': 'a'}}");
        Job saved = Plans.job(JobFile.text(job));
        assertFalse(saved.has(QueryKeys.SEARCHES));
        assertEquals(table(job), table(saved));
    }
}
