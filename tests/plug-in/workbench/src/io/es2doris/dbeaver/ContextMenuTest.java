package io.es2doris.dbeaver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.expressions.EvaluationContext;
import org.eclipse.core.expressions.EvaluationResult;
import org.eclipse.core.expressions.ExpressionConverter;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.eclipse.ui.ISources;
import org.jkiss.dbeaver.model.navigator.DBNDatabaseNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Evaluates the condition that plugin.xml declares. */
class ContextMenuTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            mysql      | ''                                    | true  |
            mysql      | catalog:sales                         | true  | sales
            mysql      | catalog:sales/table:orders            | false | sales
            doris      | ''                                    | true  |
            doris      | catalog:internal                      | true  |
            doris      | catalog:internal/schema:sales         | true  | sales
            doris      | catalog:hive/schema:sales             | false |
            postgresql | catalog:sales                         | false |
            """)
    void offersTheImportWhereDorisTablesCanBeMade(String provider, String path, boolean offered, String database)
            throws CoreException {
        DBNDatabaseNode node = new FakeConnection("Doris", provider).node(path);
        assertEquals(offered, isOffered(node));
        assertEquals(Optional.ofNullable(database), new DBeaverHost(Clicked.at(node)).chosenDatabase());
    }

    @Test
    void offersNothingForOtherSelections() throws CoreException {
        FakeConnection doris = new FakeConnection("Doris", "mysql");
        assertFalse(isOffered());
        assertFalse(isOffered("a row"));
        assertFalse(isOffered(doris.node("catalog:sales"), doris.node("catalog:logs")));
    }

    @ParameterizedTest
    @CsvSource({"catalog:migrated/table:orders, true", "catalog:migrated, false", "catalog:sales/table:orders, false"})
    void aTableHasTheViewsActionsOnlyBesideARecord(String path, boolean offered) throws CoreException {
        assertEquals(offered, shows("menu", new FakeConnection("Doris", "mysql").node(path)));
    }

    private static boolean isOffered(Object... selected) throws CoreException {
        return shows("command", selected);
    }

    private static boolean shows(String element, Object... selected) throws CoreException {
        IConfigurationElement condition = Stream.of(
                        Platform.getExtensionRegistry().getConfigurationElementsFor("org.eclipse.ui.menus"))
                .filter(menu -> menu.getContributor().getName().equals("io.es2doris.dbeaver"))
                .filter(menu -> menu.getAttribute("locationURI").startsWith("popup:"))
                .findFirst()
                .orElseThrow()
                .getChildren(element)[0]
                .getChildren("visibleWhen")[0]
                .getChildren()[0];
        List<Object> selection = List.of(selected);
        EvaluationContext context = new EvaluationContext(null, selection);
        context.setAllowPluginActivation(true);
        context.addVariable(ISources.ACTIVE_MENU_SELECTION_NAME, selection);
        return ExpressionConverter.getDefault().perform(condition).evaluate(context) == EvaluationResult.TRUE;
    }
}
