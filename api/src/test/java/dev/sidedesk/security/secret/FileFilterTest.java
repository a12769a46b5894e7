package dev.sidedesk.security.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileFilterTest {
  private final FileFilter filter =
      new FileFilter(text -> text.replace("saved-value", "{{secret:token-2024}}"));

  /** The credential stands between the bars. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "connect failed: postgres://app:|pw|@db:5432/shop",
        "redis://:|p@ss|@cache",
        "GET /cb?access_token=|abc|&page=2",
        "/cb#id_token=|abc|",
        "/cb?code=|4f9a1c77e0|&state=1",
        "?X-Amz-Signature=|00ff00ff00ff|",
        "next=%2Fcb%3Ftoken%3D|abc123|",
        "Authorization: Bearer |letters|",
        "authorization: Basic |YTpi|",
        "sent bearer |9f8e7d6c5b4a|",
        "Cookie: |sid=1; theme=dark|",
        "  set-cookie: |sid=1; HttpOnly|",
        "{\"password\":\"|two words|\",\"user\":\"ada\"}",
        "\"{\\\"apiKey\\\": \\\"|abc|\\\"}\"",
        "client_secret: '|abc|'",
        "X-Api-Key: |k3y-0123456|",
        "export STRIPE_SECRET_KEY=|abc|",
        "DB_PASS=|abc| npm start",
        "Your token is |a1b2c3d4e5|",
        "e3 textbox \"API key\" [required] = \"|abc|\"",
        "the person typed \"|123|\" into textbox \"Card CVC\"",
        "mysql --password |abc| shop",
        "curl -u ada:|abc| localhost",
        "|eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln|",
        "key |sk-proj-a1B2c3D4e5F6g7H8i9| leaked",
        "|AKIAABCDEFGHIJKLMNOP|",
        "paid with |4242 4242 4242 4242|.",
        "|378282246310005|",
        "|-----BEGIN RSA PRIVATE KEY-----\nMIIB\n-----END RSA PRIVATE KEY-----| end"
      })
  void aCredentialIsMaskedAndNothingElse(String marked) {
    String masked = marked.replaceAll("(?s)\\|.*\\|", CredentialShapes.MASK);
    assertThat(filter.apply(marked.replace("|", ""))).isEqualTo(masked);
    assertThat(filter.apply(masked)).isEqualTo(masked);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Unexpected token: punc",
        "Password: too short",
        "e2 textbox \"Password\" [required]",
        "http://localhost:3000/a@b",
        "?code=US&key=name",
        "max_tokens=100",
        "1735468800000",
        "4242 4242 4242 4241",
        "task-list-with-many-words-in-it",
        "sk-loading-spinner-wrapper",
        "docker run -u 1000:1000",
        "TOKEN=$OTHER_NAME",
        "shipping=fast&bypass=1",
        "token={{secret:token-2024}}",
        "{{secret:checkout-password-2}}",
        "Token expires 2026-12-29",
        "add passed: 3 steps"
      })
  void ordinaryTextStays(String text) {
    assertThat(filter.apply(text)).isEqualTo(text);
  }

  @Test
  void whatWasSeenAsACredentialIsMaskedBareToo() {
    filter.apply("?token=f00dfeed1234");
    filter.remember("123", "cvc");
    assertThat(filter.apply("Welcome f00dfeed1234, 123 of 1234, saved-value"))
        .isEqualTo("Welcome (credential), (credential) of 1234, {{secret:token-2024}}");
  }

  @Test
  void aFieldsNameCountsInJson() {
    assertThat(
            filter.json(
                Json.read(
                    "{\"headers\":{\"Authorization\":\"Bearer abc\",\"Accept\":\"*/*\"},\"body\":[{\"refresh_token\":\"abc\",\"n\":1}]}")))
        .hasToString(
            "{\"headers\":{\"Authorization\":\"Bearer (credential)\",\"Accept\":\"*/*\"},\"body\":[{\"refresh_token\":\"(credential)\",\"n\":1}]}");
  }
}
