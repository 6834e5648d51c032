package io.es2doris.ui;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.settings.Key;
import io.es2doris.core.text.Lists;
import io.es2doris.core.wizard.Advice;
import io.es2doris.core.wizard.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/**
 * Inputs that each stand for one key of the job, which gives their label and hint. An empty input leaves its key unset.
 */
final class Fields {
    private final Settings settings;
    private final Runnable changed;
    private final UnaryOperator<Key<?>> scope;
    private final Function<Key<?>, String> hints;
    private final List<Runnable> hinters = new ArrayList<>();
    private final List<Runnable> loaders = new ArrayList<>();

    private final Map<Control, Diagnostic> problems = new LinkedHashMap<>();
    private boolean loading;

    Fields(Settings settings, Runnable changed) {
        this(settings, changed, key -> key, Key::hint);
    }

    /**
     * @param scope narrows each key to whatever is selected at the moment, such as a table or a column
     * @param hints says what an empty input means there
     */
    Fields(Settings settings, Runnable changed, UnaryOperator<Key<?>> scope, Function<Key<?>, String> hints) {
        this.settings = settings;
        this.changed = changed;
        this.scope = scope;
        this.hints = hints;
    }

    /** Shows the job's values again, after the job or the scope changed. */
    void load() {
        quietly(() -> loaders.forEach(Runnable::run));
        showHints();
        problems.clear();
    }

    /** Shows what the empty inputs mean in the latest plan. It leaves alone what is being typed. */
    void showHints() {
        quietly(() -> hinters.forEach(Runnable::run));
    }

    /** What is wrong with something typed. */
    Optional<Diagnostic> problem() {
        return problems.values().stream().findFirst();
    }

    /** The core names a setting by its key in the job file; here the user knows it by its label. */
    private Diagnostic labelled(Key<?> key, Diagnostic problem) {
        String spelt = scope.apply(key).toString();
        String label = Advice.name(key);
        return new Diagnostic(
                problem.code(),
                problem.field().replace(spelt, label),
                problem.cause().replace(spelt, label),
                problem.fix());
    }

    Text line(Composite parent, Key<?> key) {
        Controls.caption(parent, key.label());
        return unlabelledLine(parent, key);
    }

    private Text unlabelledLine(Composite parent, Key<?> key) {
        Text input = new Text(parent, SWT.BORDER | (key.isSecret() ? SWT.PASSWORD : SWT.NONE));
        hinters.add(() -> input.setMessage(hints.apply(key)));
        Controls.stretch(input, 8);
        bind(
                key,
                input,
                SWT.Modify,
                () -> input.setText(settings.text(scope.apply(key))),
                () -> type(key, input.getText()));
        return input;
    }

    /** A path to type or to browse for. */
    void path(Composite parent, Key<?> key, Function<Shell, Optional<Path>> browse) {
        Controls.caption(parent, key.label());
        Composite row = Controls.cell(parent, 2);
        Text input = unlabelledLine(row, key);
        Controls.call(input, key.label());
        Controls.push(
                row, "browse", () -> browse.apply(input.getShell()).ifPresent(path -> input.setText(path.toString())));
    }

    Text area(Composite parent, Key<?> key) {
        return area(parent, key, () -> settings.text(key), typed -> type(key, typed));
    }

    /** For a key with a free step: one {@code name = value} a line. */
    void pairs(Composite parent, Key<?> key) {
        area(parent, key, () -> settings.pairs(scope.apply(key)), typed -> settings.typePairs(scope.apply(key), typed));
    }

    void statements(Composite parent, Key<List<String>> key) {
        area(parent, key, () -> settings.statements(key), typed -> settings.typeStatements(key, typed));
    }

    private Text area(
            Composite parent, Key<?> key, Supplier<String> load, Function<String, Optional<Diagnostic>> store) {
        GridDataFactory.swtDefaults()
                .align(SWT.BEGINNING, SWT.BEGINNING)
                .applyTo(Controls.caption(parent, key.label()));
        Text input = Controls.codeBox(parent);
        input.setToolTipText(key.hint());
        GridDataFactory.fillDefaults()
                .grab(true, false)
                .hint(100, input.getLineHeight() * 3)
                .applyTo(input);
        bind(key, input, SWT.Modify, () -> input.setText(load.get()), () -> store.apply(input.getText()));
        return input;
    }

    /** One of the constants, after a first item for leaving it unset. */
    <E extends Enum<E>> Combo choice(Composite parent, Key<E> key, List<E> constants) {
        Controls.caption(parent, key.label());
        Combo input = new Combo(parent, SWT.READ_ONLY);
        input.add(key.hint());
        constants.forEach(constant -> input.add(constant.name()));
        hinters.add(() -> nameUnset(input, hints.apply(key)));
        Controls.stretch(input, 14);
        bind(
                key,
                input,
                SWT.Selection,
                () -> input.select(settings.job()
                                .get(scope.apply(key))
                                .map(constants::indexOf)
                                .orElse(-1)
                        + 1),
                () -> type(
                        key,
                        input.getSelectionIndex() < 1 ? "" : input.getText().toLowerCase(Locale.ROOT)));
        return input;
    }

    /** Renames the first item, which stands for leaving the key unset. */
    private static void nameUnset(Combo input, String name) {
        if (input.getItemCount() > 0 && !input.getItem(0).equals(name)) {
            boolean unset = input.getText().equals(input.getItem(0));
            input.setItem(0, name);
            if (unset) {
                input.select(0);
            }
        }
    }

    /** Free text, with the suggestions of the moment in a list. */
    Combo suggesting(Composite parent, Key<?> key, Supplier<List<String>> suggestions) {
        Controls.caption(parent, key.label());
        Combo input = new Combo(parent, SWT.DROP_DOWN);
        boolean optional = !key.hint().isEmpty();
        Controls.stretch(input, 14);
        if (optional) {
            hinters.add(() -> nameUnset(input, hints.apply(key)));
        }
        Runnable load = () -> {
            input.setItems(Lists.concat(optional ? List.of(key.hint()) : List.of(), suggestions.get())
                    .toArray(String[]::new));
            String set = settings.text(scope.apply(key));
            input.setText(set.isEmpty() ? key.hint() : set);
        };
        Predicate<String> unset = typed -> optional && (typed.equals(key.hint()) || input.indexOf(typed) == 0);
        bind(key, input, SWT.Modify, load, () -> type(key, unset.test(input.getText()) ? "" : input.getText()));
        return input;
    }

    /** It takes a whole row of a section; within a longer row, give it layout data of its own. */
    Button check(Composite parent, Key<Boolean> key) {
        Button input = new Button(parent, SWT.CHECK);
        input.setText(key.label());
        input.setToolTipText(key.hint());
        Controls.wide(parent).applyTo(input);
        bind(
                key,
                input,
                SWT.Selection,
                () -> input.setSelection(settings.isOn(key, scope.apply(key))),
                () -> settings.turn(key, scope.apply(key), input.getSelection()));
        return input;
    }

    private Optional<Diagnostic> type(Key<?> key, String typed) {
        return settings.type(scope.apply(key), typed);
    }

    private void bind(Key<?> key, Control input, int event, Runnable load, Supplier<Optional<Diagnostic>> store) {

        loaders.add(load);
        input.addListener(event, happened -> {
            if (!loading) {
                store.get()
                        .ifPresentOrElse(
                                problem -> problems.put(input, labelled(key, problem)), () -> problems.remove(input));
                changed.run();
            }
        });
    }

    private void quietly(Runnable action) {
        loading = true;
        try {
            action.run();
        } finally {
            loading = false;
        }
    }
}
