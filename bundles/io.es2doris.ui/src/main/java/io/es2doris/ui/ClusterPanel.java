package io.es2doris.ui;

import io.es2doris.core.settings.SourceKeys;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** How to reach a cluster: the address and password in view, and every other way folded away. */
final class ClusterPanel {
    private final SourcePage page;
    private final Text address;
    private final Text password;
    private final Fold more;

    ClusterPanel(Composite parent, Fields fields, SourcePage page) {
        this.page = page;
        address = fields.line(parent, SourceKeys.URL);
        fields.line(parent, SourceKeys.USER);
        password = fields.line(parent, SourceKeys.PASSWORD);
        fields.path(parent, SourceKeys.CA_CERT, Browse::file);
        new Label(parent, SWT.NONE);
        Controls.push(parent, "source.test", this::test);

        more = new Fold(parent, "source.more");
        Composite signIn = Controls.section(more.body(), "source.signIn");
        fields.line(signIn, SourceKeys.API_KEY);
        fields.line(signIn, SourceKeys.BEARER_TOKEN);
        SourceKeys.AWS.forEach(key -> fields.line(signIn, key));
        fields.path(signIn, SourceKeys.CLIENT_CERT, Browse::file);
        fields.path(signIn, SourceKeys.CLIENT_KEY, Browse::file);
        fields.line(signIn, SourceKeys.CLIENT_CERT_PASSWORD);

        Composite network = Controls.section(more.body(), "source.network");
        fields.line(network, SourceKeys.CA_FINGERPRINT);
        Stream.of(SourceKeys.PROXY, SourceKeys.PROXY_USER, SourceKeys.PROXY_PASSWORD)
                .forEach(key -> fields.line(network, key));
        fields.line(network, SourceKeys.TIMEOUT_SECONDS);
        fields.line(network, SourceKeys.TEMPLATE);
        fields.check(network, SourceKeys.TUNNEL);
        fields.check(network, SourceKeys.VERIFY_SSL);
    }

    private void test() {
        page.fetch(page.reader::testSource).ifPresent(page::inform);
    }

    void load() {
        if (page.draft.source().hasUnusualAccess()) {
            more.open(true);
        }
    }

    /** What is usually left to type: the address, or the password of a source that was remembered. */
    boolean focus() {
        return (address.getText().isEmpty() || !password.getText().isEmpty() ? address : password).setFocus();
    }
}
