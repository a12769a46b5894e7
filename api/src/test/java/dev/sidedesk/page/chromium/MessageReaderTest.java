package dev.sidedesk.page.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageReaderTest {
  private static List<JsonNode> read(String text, int chunk) {
    List<JsonNode> messages = new ArrayList<>();
    MessageReader reader = new MessageReader(each -> messages.add(Json.read(each)));
    byte[] bytes = text.getBytes(UTF_8);
    for (int at = 0; at < bytes.length; at += chunk) {
      byte[] part = Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + chunk));
      reader.accept(part, part.length);
    }
    return messages;
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 65_536})
  void onlyAnEventAboutARequestHasItsLongStringsCutAndNeverInsideAnEscape(int chunk) {
    String body = "\\u00e9\\\"\\\\".repeat(MessageReader.LONGEST_STRING / 2);
    List<JsonNode> messages =
        read(
            "{\"method\":\"Fetch.requestPaused\",\"a\":\"%1$s\",\"b\":\"%1$s\",\"id\":\"after\"}\0{\"id\":1,\"result\":{\"data\":\"%1$s\"}}\0"
                .formatted(body),
            chunk);
    String whole = messages.get(1).at("/result/data").asText();
    assertThat(whole.length()).isEqualTo(MessageReader.LONGEST_STRING / 2 * 3);
    for (String field : List.of("a", "b"))
      assertThat(
              messages
                  .getFirst()
                  .path(field)
                  .asText()
                  .equals(whole.substring(0, MessageReader.LONGEST_STRING)))
          .isTrue();
    assertThat(messages.getFirst().path("id").asText()).isEqualTo("after");
  }
}
