package io.es2doris.core.elastic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.net.Http;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;

/** Nothing is sent: these are computations on AWS's published examples. */
class AwsSignerTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            /?lifecycle           |           | fea454ca298b7da1c68078a5d1bdbfbbe0d65c699e0f91ac7a200a0136783543
            /?max-keys=2&prefix=J |           | 34b48302e7b5fa45bde8084f4b7868a86f0a534bc59db6670ed5711ef69dc6f7
            /test.txt             | bytes=0-9 | f0e8bdb87c964420e857bd35b5d6ed310bd44f0170aba48dd91039c6036bdb41
            """)
    void signsTheExamplesOfTheGuide(String target, @Nullable String range, String signature) throws Exception {
        Http.Call call = new Http.Call(
                "GET",
                URI.create("https://examplebucket.s3.amazonaws.com" + target),
                range == null ? Map.of() : Map.of("Range", range),
                Http.Body.NONE,
                Duration.ZERO);
        assertEquals(
                signature,
                signature(
                        call,
                        "s3",
                        "AKIAIOSFODNN7EXAMPLE",
                        "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY",
                        "2013-05-24T00:00:00Z"));
    }

    @Test
    void signsTheBodyOfTheTestSuite() throws Exception {
        byte[] body = "Param1=value1".getBytes(StandardCharsets.UTF_8);
        Http.Call call = new Http.Call(
                "POST",
                URI.create("https://example.amazonaws.com/"),
                Map.of("Content-Type", "application/x-www-form-urlencoded", "Content-Length", "13"),
                new Http.Body(new ByteArrayInputStream(body), body.length),
                Duration.ZERO);
        assertEquals(
                "d3875051da38690788ef43de4db0d8f280229d82040bfac253562e56c3f20e0b",
                signature(
                        call,
                        "service",
                        "AKIDEXAMPLE",
                        "wJalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY",
                        "2015-08-30T12:36:00Z"));
    }

    private static String signature(Http.Call call, String service, String id, String secret, String time)
            throws Exception {
        Clock then = new Clock() {
            @Override
            public long millis() {
                return Instant.parse(time).toEpochMilli();
            }
        };
        return new AwsSigner(
                        service,
                        "us-east-1",
                        StaticCredentialsProvider.create(AwsBasicCredentials.create(id, secret)),
                        then)
                .sign(call)
                .headers()
                .getOrDefault("Authorization", "")
                .replaceFirst(".*Signature=", "");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            search-logs-abc.eu-west-1.es.amazonaws.com    | eu-west-1     | false
            vpc-logs-abc.cn-north-1.es.amazonaws.com.cn   | cn-north-1    | false
            search-logs-abc.aos.us-gov-west-1.on.aws      | us-gov-west-1 | false
            abc123.us-east-1.aoss.amazonaws.com:443       | us-east-1     | true
            abc123.us-east-1.aoss.amazonaws.com.other.org |               | false
            search.eu-west-1.example.com                  |               | false
            """)
    void readsRegionAndServiceFromAmazonsOwnNames(String host, @Nullable String region, boolean collection)
            throws Exception {
        Address address = Address.parse("url", "https://" + host);
        assertEquals(Optional.ofNullable(region), address.awsRegion());
        assertEquals(collection, address.isCollection());
    }
}
