package io.es2doris.core.export.report;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextTemplate;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Markup. Whatever is not already an {@code Html} is escaped on its way in, so users' text stays text. */
public record Html(String markup) {
    public static final Html NOTHING = new Html("");

    /** {@code tag} is ours, and may have attributes. Content is markup, a stream of it, or text. */
    public static Html element(String tag, Object... content) {
        return new Html("<" + tag + ">" + of(content).markup + "</" + tag.split(" ", 2)[0] + ">");
    }

    public static Html of(Object... content) {
        StringBuilder markup = new StringBuilder();
        for (Object part : content) {
            if (part instanceof Html html) {
                markup.append(html.markup);
            } else if (part instanceof Stream<?> parts) {
                parts.forEach(item -> markup.append(of(item).markup).append('\n'));
            } else {
                markup.append(part.toString()
                        .replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;")
                        .replace("\"", "&quot;"));
            }
        }
        return new Html(markup.toString());
    }

    /** A whole file, in the texts' language and the reports' style. */
    public static String page(Texts texts, String title, Html moreHead, Html body) {
        Html head = element(
                "head", new Html(new TextTemplate(Html.class, "head.html").text()), moreHead, element("title", title));
        return "<!DOCTYPE html>\n" + element("html lang=\"" + texts.get("language") + "\"", head, body).markup + "\n";
    }

    /** @param headings keys of the texts. One that starts with # is over numbers, and a dash is blank */
    public static Html table(Texts texts, String headings, Stream<Html> rows) {
        Stream<Html> head = Lists.words(headings).stream()
                .map(key -> element(
                        key.startsWith("#") ? "th class=\"number\"" : "th",
                        key.equals("-") ? "" : texts.get(key.replace("#", ""))));
        return element("table", element("tr", head), rows);
    }

    public static Html number(Object figure) {
        return element("td class=\"number\"", figure instanceof Long count ? Texts.count(count) : figure);
    }

    public static Html number(OptionalLong figure, LongFunction<String> form) {
        return number(figure.isPresent() ? form.apply(figure.getAsLong()) : "–");
    }

    public Html when(boolean shown) {
        return shown ? this : NOTHING;
    }
}
