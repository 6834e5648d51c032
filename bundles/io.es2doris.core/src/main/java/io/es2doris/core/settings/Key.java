package io.es2doris.core.settings;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One setting of a job. A {@link #ANY} in its path stands for a name of the user's, filled in with {@link #of}.
 *
 * @param secretVariable for a secret, the environment variable that a saved job file names in its place; else empty
 * @param flag its option on the command line, such as {@code -i, --input FILE}; empty if it has none
 * @param usual its default, as a user would write it; empty if it has none
 */
public record Key<T>(List<String> path, Form<T> form, String secretVariable, String flag, String usual) {
    /** No real name is empty. */
    public static final String ANY = "";

    private static final Texts TEXTS = Texts.beside(Key.class);
    private static final Set<String> OWN_HELP =
            Set.of("source", "table", "copy", "verify", "cutover", "export", "query");

    public Key {
        path = List.copyOf(path);
    }

    /** From a path such as {@code table.columns.*.name}. */
    static <T> Key<T> at(String path, Form<T> form) {
        return new Key<>(List.of(path.replace("*", ANY).split("\\.", -1)), form, "", "", "");
    }

    static Key<String> secret(String path, String variable) {
        return new Key<>(at(path, Form.TEXT).path, Form.TEXT, variable, "", "");
    }

    Key<T> flag(String synopsis) {
        return new Key<>(path, form, secretVariable, synopsis, usual);
    }

    Key<T> byDefault(String text) {
        return new Key<>(path, form, secretVariable, flag, text);
    }

    /** The first long name of its flag. */
    public String option() {
        return flag.replaceFirst("^-\\w, ", "").replaceFirst("[, ].*", "");
    }

    /** Its flag in that command. */
    public String flagIn(String command) {
        String own = this + "." + command + ".flag";
        return helpTexts().has(own) ? helpTexts().get(own) : flag;
    }

    /** What it means in that command. */
    public String help(String command) {
        return helpTexts().get(helpTexts().has(this + "." + command) ? this + "." + command : toString(), usual);
    }

    Texts helpTexts() {
        return new Texts(Key.class, OWN_HELP.contains(path.get(0)) ? "help-" + path.get(0) : "help");
    }

    /** Of its input in the wizard. */
    public String label() {
        return TEXTS.get(toString());
    }

    /** What that input means while it is empty. */
    public String hint() {
        return TEXTS.has(this + ".hint")
                ? TEXTS.get(this + ".hint")
                : usual.isEmpty() ? "" : TEXTS.get("default", usual);
    }

    public boolean isIn(String section) {
        return path.get(0).equals(section);
    }

    public boolean isSecret() {
        return !secretVariable.isEmpty();
    }

    /** This key for one field, type, property or group. */
    public Key<T> of(String name) {
        List<String> filled = new ArrayList<>(path);
        filled.set(path.lastIndexOf(ANY), name);
        return at(filled);
    }

    /** This key with its free steps filled in. A header may hold a secret unless its name is known not to. */
    Key<T> at(List<String> filled) {
        boolean header = secretVariable.isEmpty() && path.equals(CopyKeys.LOAD_PROPERTY.path);
        boolean hidden = header && !Secrets.isHarmless(filled.get(2));
        return new Key<>(filled, form, hidden ? variable(filled) : secretVariable, flag, usual);
    }

    /** The environment variable that stands for a text of this key which cannot be saved. */
    public String variable() {
        return isSecret() ? secretVariable : variable(path);
    }

    private static String variable(List<String> path) {
        return String.join("_", path).replaceAll("\\W", "_").toUpperCase(Locale.ROOT);
    }

    /** A text that does not fit, for a message. One near a password may have run into it, as by a wrong indent. */
    public String shown(String text) {
        return isSecret()
                ? "***"
                : Set.of("source", "doris", "copy").contains(path.get(0)) ? Secrets.start(text) : text;
    }

    /** The name of the key that this one narrows to some sources; else its own. */
    public String general() {
        return String.join(".", generalPath());
    }

    List<String> generalPath() {
        if (!isIn("indices")) {
            return path;
        }
        List<String> rest = path.subList(2, path.size());
        boolean ofCopy =
                KeyCatalog.PER_SOURCE.stream().anyMatch(key -> key.path.get(1).equals(rest.get(0)));
        return Lists.concat(List.of(ofCopy ? "copy" : "table"), rest);
    }

    /** This {@code table} key, or one of a copy's few that can differ by source, for just the sources that a name or pattern matches. */
    public Key<T> forIndex(String pattern) {
        List<String> narrowed = Lists.concat(List.of("indices", pattern), path.subList(1, path.size()));
        return new Key<>(narrowed, form, secretVariable, flag, usual);
    }

    @Override
    public String toString() {
        return Lists.join(path, step -> step.equals(ANY) ? "*" : step, ".");
    }
}
