<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="org.eclipse.ui.commands">
    <command id="io.es2doris.import" name="%command.name" description="%description"
        defaultHandler="io.es2doris.dbeaver.ImportHandler"/>
    <command id="io.es2doris.showMigrations" name="%migrations.label"
        defaultHandler="io.es2doris.dbeaver.MigrationsHandler"/>
  </extension>

  <extension point="org.eclipse.ui.commandImages">
    <image commandId="io.es2doris.import" icon="icons/import.png"/>
    <image commandId="io.es2doris.showMigrations" icon="icons/import.png"/>
  </extension>

  <extension point="org.eclipse.core.expressions.propertyTesters">
    <propertyTester id="io.es2doris.targetTester" namespace="io.es2doris" properties="isTarget,isMigrated"
        type="org.jkiss.dbeaver.model.navigator.DBNDatabaseNode" class="io.es2doris.dbeaver.TargetTester"/>
  </extension>

  <extension point="org.eclipse.ui.menus">
    <menuContribution locationURI="popup:org.eclipse.ui.popup.any?after=tools" allPopups="true">
      <command commandId="io.es2doris.import" label="%command.label">
        <visibleWhen checkEnabled="false">
          <with variable="activeMenuSelection">
            <count value="1"/>
            <iterate>
              <instanceof value="org.jkiss.dbeaver.model.navigator.DBNDatabaseNode"/>
              <test property="io.es2doris.isTarget" forcePluginActivation="true"/>
            </iterate>
          </with>
        </visibleWhen>
      </command>
      <command commandId="io.es2doris.showMigrations">
        <visibleWhen checkEnabled="false">
          <with variable="activeMenuSelection">
            <count value="1"/>
            <iterate>
              <instanceof value="org.jkiss.dbeaver.model.navigator.DBNDatabaseNode"/>
              <test property="io.es2doris.isTarget" forcePluginActivation="true"/>
            </iterate>
          </with>
        </visibleWhen>
      </command>
      <menu id="io.es2doris.tableMenu" label="%table.menu" icon="icons/import.png">
        <visibleWhen checkEnabled="false">
          <with variable="activeMenuSelection">
            <count value="1"/>
            <iterate>
              <instanceof value="org.jkiss.dbeaver.model.navigator.DBNDatabaseNode"/>
              <test property="io.es2doris.isMigrated" forcePluginActivation="true"/>
            </iterate>
          </with>
        </visibleWhen>
        <dynamic id="io.es2doris.tableActions" class="io.es2doris.dbeaver.TableMenu"/>
      </menu>
    </menuContribution>
    <!-- Always shown: with no connection selected, the wizard asks for one. -->
    <menuContribution locationURI="menu:dataSourceMenu?after=tools">
      <command commandId="io.es2doris.import" label="%command.label"/>
      <command commandId="io.es2doris.showMigrations"/>
    </menuContribution>
  </extension>

  <extension point="org.eclipse.ui.views">
    <category id="io.es2doris" name="%category.name"/>
    <view id="io.es2doris.migrations" category="io.es2doris" name="%view.name" icon="icons/import.png"
        class="io.es2doris.dbeaver.MigrationsView"/>
  </extension>

  <extension point="org.eclipse.ui.perspectiveExtensions">
    <perspectiveExtension targetID="org.jkiss.dbeaver.core.perspective">
      <view id="io.es2doris.migrations" relative="org.eclipse.ui.editorss" relationship="bottom" ratio="0.4"
          visible="false"/>
    </perspectiveExtension>
  </extension>

  <extension point="org.eclipse.ui.importWizards">
    <category id="io.es2doris" name="%category.name"/>
    <wizard id="io.es2doris.importWizard" category="io.es2doris" name="%wizard.name" icon="icons/import.png"
        class="io.es2doris.dbeaver.FileImportWizard">
      <description>%description</description>
    </wizard>
  </extension>

  <extension point="org.jkiss.dbeaver.task">
    <task id="io.es2doris.migration" type="common" name="%command.name" description="%description"
        icon="icons/import.png" handler="io.es2doris.dbeaver.MigrationTask">
      <!-- Matches no driver, which keeps the type out of Create New Task: only the wizard can make one. -->
      <datasource id="io.es2doris.none"/>
    </task>
  </extension>

  <extension point="org.jkiss.dbeaver.task.ui">
    <configurator type="io.es2doris.migration" class="io.es2doris.dbeaver.TaskEditor" supportsPanel="false"/>
  </extension>
</plugin>
