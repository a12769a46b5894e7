package dev.sidedesk.security.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class RedactorPropertyTest {
  private static final List<UnaryOperator<String>> ESCAPES =
      List.of(
          text -> text,
          text -> URLEncoder.encode(text, UTF_8).replace("+", "%20"),
          text -> Json.write(TextNode.valueOf(text)),
          text ->
              text.replace("&", "&amp;")
                  .replace("'", "&#x27;")
                  .replace("\"", "&quot;")
                  .replace("<", "&lt;"),
          text -> text.replace("'", "'\\''"));

  /** Capitals, which nothing else in these texts has but for the hex digits of an escape. */
  @Provide
  Arbitrary<String> secrets() {
    return Combinators.combine(
            Arbitraries.strings().withCharRange('G', 'Z').ofLength(4),
            Arbitraries.strings().withChars("'\"&<>/ é=").ofMaxLength(2))
        .as(String::concat)
        .list()
        .ofMinSize(2)
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> prose() {
    return Arbitraries.strings().withChars("abc 123\n.,").ofMaxLength(60);
  }

  @Property(seed = "1", tries = 500)
  void noPartOfASecretIsLeftUnderTwoLayersOfEscapesOrWrapped(
      @ForAll("secrets") String secret,
      @ForAll("prose") String around,
      @ForAll @IntRange(max = 4) int inner,
      @ForAll @IntRange(max = 4) int outer,
      @ForAll @IntRange(min = 5, max = 80) int columns) {
    Redactor redactor = new Redactor();
    redactor.hide(secret, "(gone)");
    String escaped = ESCAPES.get(outer).apply(ESCAPES.get(inner).apply(secret));
    for (String shown : List.of(escaped, secret.replaceAll("(.{" + columns + "})", "$1\n")))
      assertThat(redactor.apply(around + shown + around))
          .startsWith(around)
          .endsWith(around)
          .contains("(gone)")
          .doesNotContainPattern("[G-Z]");
  }

  @Property(seed = "1", tries = 200)
  void otherTextIsLeftAsItIs(@ForAll("secrets") String secret, @ForAll("prose") String text) {
    Redactor redactor = new Redactor();
    redactor.hide(secret, "(gone)");
    assertThat(redactor.apply(text + "%41&amp;\\n")).isEqualTo(text + "%41&amp;\\n");
  }
}
