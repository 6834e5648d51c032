package io.es2doris.ui;

import static io.es2doris.ui.Messages.text;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.doris.Target;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.wizard.Draft;
import io.es2doris.core.wizard.Notice;
import io.es2doris.core.wizard.SourceChoice;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** Where the mappings come from, and which Doris connection they go to. */
final class SourcePage extends DraftPage {
    SourcePage(Draft draft) {
        super("source", draft);
    }

    @Override
    View createView(Composite body) {
        // The dialog can run work only once it is open.
        Controls.later(body.getDisplay(), body, () -> {
            reloadAfter(progress -> draft.remembered().recall());
            focus();
            wizard().opened();
        });
        return new Form(body);
    }

    @Override
    boolean isFilledIn() {
        return draft.source().isNamed();
    }

    /** Offers to trust a certificate that is in the way. */
    @Override
    boolean attempt(Work work) {
        Optional<MigrationException> failure = failureOf(work);
        if (failure.isPresent() && draft.source().trust(failure.get(), asked -> Questions.confirm(getShell(), asked))) {
            reload();
            return super.attempt(work);
        }
        failure.ifPresent(this::show);
        return failure.isEmpty();
    }

    private final class Form implements View {
        private final Fields fields = new Fields(draft.settings(), SourcePage.this::changed);
        private final Map<SourceChoice.Kind, Button> kinds = new LinkedHashMap<>();
        private final Map<SourceChoice.Kind, Composite> panels = new LinkedHashMap<>();
        private final List<Target> targets = draft.host().targets();
        private final Combo connection;
        private final Composite documents;
        private final ClusterPanel cluster;

        private final SavedSources saved;

        Form(Composite body) {

            Composite top = Controls.row(body, 3);
            Controls.label(top, "source.connection");
            connection = new Combo(top, SWT.READ_ONLY);
            Controls.stretch(connection, 30);
            connection.add(text("source.noConnection"));
            targets.forEach(target -> connection.add(target.name()));
            connection.addListener(SWT.Selection, event -> {
                int chosen = connection.getSelectionIndex() - 1;
                draft.chooseTarget(chosen < 0 ? Optional.empty() : Optional.of(targets.get(chosen)));
                changed();
            });
            Controls.push(top, "source.loadJob", this::loadJob);
            Controls.separator(body);

            Composite named = Controls.row(body, 2);
            saved = new SavedSources(named, SourcePage.this);
            Composite choice = Controls.row(body, SourceChoice.Kind.values().length + 1);
            Controls.label(choice, "source.kind");
            for (SourceChoice.Kind kind : SourceChoice.Kind.values()) {
                kinds.put(kind, Controls.button(choice, SWT.RADIO, "source.kind." + kind, () -> choose(kind)));
                panels.put(kind, Controls.row(body, 2));
            }
            cluster = new ClusterPanel(panel(SourceChoice.Kind.CLUSTER), fields, SourcePage.this);
            fields.path(panel(SourceChoice.Kind.FILE), SourceKeys.FILE, Browse::file);
            Controls.note(panel(SourceChoice.Kind.FILE), text("source.file.note"));
            fields.path(panel(SourceChoice.Kind.FOLDER), SourceKeys.DIR, Browse::folder);
            Controls.note(panel(SourceChoice.Kind.FOLDER), text("source.dir.note"));
            Controls.grow(panel(SourceChoice.Kind.TEXT));
            Text pasted = fields.area(panel(SourceChoice.Kind.TEXT), SourceKeys.TEXT);
            GridDataFactory.fillDefaults().grab(true, true).hint(200, 80).applyTo(pasted);
            Controls.note(panel(SourceChoice.Kind.TEXT), text("source.text.note"));
            documents = Controls.row(body, 2);
            fields.path(documents, SourceKeys.DOCS, Browse::file);
            Composite more = new Fold(documents, "source.moreOfFiles").body();
            Composite reading = Controls.section(more, "source.reading");
            fields.line(reading, SourceKeys.ENCODING);
            fields.line(reading, SourceKeys.DOCS_ENCODING);
            fields.check(reading, SourceKeys.DYNAMIC);
            fields.pairs(Controls.section(more, "source.dictionary"), SourceKeys.HEADER);
            Controls.alignLabels(Stream.concat(Stream.of(top, named, choice, documents), panels.values().stream())
                    .toList());
        }

        private Composite panel(SourceChoice.Kind kind) {
            return Objects.requireNonNull(panels.get(kind));
        }

        private void choose(SourceChoice.Kind kind) {
            if (Objects.requireNonNull(kinds.get(kind)).getSelection()) {
                draft.source().choose(kind);
                reload();
            }
        }

        private void loadJob() {
            Browse.file(getShell()).ifPresent(file -> {
                if (reloadAfter(progress -> draft.start(JobFile.load(file, System.getenv())))) {
                    inform(text("source.loaded", file));
                }
            });
        }

        @Override
        public void load() {
            List<String> ids = targets.stream().map(Target::id).toList();
            connection.select(
                    draft.target().map(target -> ids.indexOf(target.id())).orElse(-1) + 1);
            kinds.forEach(
                    (kind, button) -> button.setSelection(kind == draft.source().kind()));
            panels.forEach(
                    (kind, panel) -> Controls.show(panel, kind == draft.source().kind()));
            Controls.show(documents, draft.source().kind() != SourceChoice.Kind.CLUSTER);
            fields.load();
            cluster.load();

            saved.load();
        }

        @Override
        public Optional<Diagnostic> problem() {
            return fields.problem();
        }

        @Override
        public List<Notice> notices() {
            return draft
                    .target()
                    .flatMap(target -> target.refusal(Target.Access.CREATE_TABLES))
                    .map(Notice::of)
                    .stream()
                    .toList();
        }

        @Override
        public boolean focus() {
            return draft.source().kind() == SourceChoice.Kind.CLUSTER
                    ? cluster.focus()
                    : panel(draft.source().kind()).setFocus();
        }
    }
}
