package io.es2doris.core.elastic;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.net.Http;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;

/** Signs requests for Amazon OpenSearch, with credentials that the AWS SDK finds and renews. */
public final class AwsSigner {
    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final String service;
    private final String region;
    private final AwsCredentialsProvider provider;
    private final Clock clock;
    private final Set<String> tokens = ConcurrentHashMap.newKeySet();

    AwsSigner(String service, String region, AwsCredentialsProvider provider, Clock clock) {
        this.service = service;
        this.region = region;
        this.provider = provider;
        this.clock = clock;
    }

    /** @param profile empty for the SDK's usual chain */
    public static AwsSigner of(String service, String region, String profile, Clock clock) {
        return new AwsSigner(
                service,
                region,
                profile.isEmpty()
                        ? DefaultCredentialsProvider.builder().build()
                        : ProfileCredentialsProvider.create(profile),
                clock);
    }

    boolean isForCollection() {
        return service.equals("aoss");
    }

    Http.Call sign(Http.Call call) throws IOException, MigrationException {
        byte[] body = call.body().content().readAllBytes();
        AwsCredentials credentials = credentials();
        SdkHttpRequest.Builder request = SdkHttpRequest.builder()
                .method(SdkHttpMethod.fromValue(call.method()))
                .uri(call.uri());
        call.headers().forEach(request::putHeader);
        Map<String, String> headers = new HashMap<>();
        signer.sign(signing -> signing.identity(credentials)
                        .request(request.build())
                        .payload(ContentStreamProvider.fromByteArrayUnsafe(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region)
                        .putProperty(
                                AwsV4HttpSigner.SIGNING_CLOCK,
                                java.time.Clock.fixed(Instant.ofEpochMilli(clock.millis()), ZoneOffset.UTC)))
                .request()
                .forEachHeader((name, values) -> headers.put(name, values.get(0)));
        return new Http.Call(
                call.method(),
                call.uri(),
                headers,
                new Http.Body(new ByteArrayInputStream(body), body.length),
                call.timeout());
    }

    /** The SDK's own words are left behind: they can quote a file of secrets, or what a program printed. */
    private AwsCredentials credentials() throws MigrationException {
        try {
            AwsCredentials found = provider.resolveCredentials();
            if (found instanceof AwsSessionCredentials session) {
                tokens.add(session.sessionToken());
            }
            return found;
        } catch (RuntimeException e) {
            boolean delegated = String.valueOf(e.getMessage()).contains("module must be on the class path");
            throw (delegated ? ClusterCode.AWS_LOGIN_UNSUPPORTED : ClusterCode.AWS_CREDENTIALS_MISSING).failure("");
        }
    }

    /** Those that have been sent, which a refusal may repeat. */
    Set<String> tokens() {
        return tokens;
    }
}
