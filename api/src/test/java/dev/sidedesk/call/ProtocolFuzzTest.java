package dev.sidedesk.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.Fuzz;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.client.LineReader;
import dev.sidedesk.client.PlainJson;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProtocolFuzzTest {
  @Test
  void inputsThatOnceFailed() {
    assertThat(assertThrows(Failure.class, () -> Json.readRequest("[1e9999999991]")))
        .hasMessageContaining("number");
    assertThat(Key.parse("Shift+ß").name()).isEqualTo("ß");
    assertThat(Key.parse("Ctrl+İ").isCharacter()).isTrue();
  }

  @Test
  void anyCallIsReadOrRefused() {
    List<String> calls =
        Stream.concat(
                Request.actions().values().stream()
                    .map(type -> type.getAnnotation(Doc.class).example()),
                Stream.of(
                    "{\"action\":\"up\",\"workdir\":\"web\",\"engine\":\"chromium\",\"timeout\":30}",
                    "{\"action\":\"flow\",\"run\":[\"a\",\"c1\"],\"url\":\"localhost:1\",\"session\":\"s\",\"timeout\":2,\"junit\":\"a.xml\",\"proof\":\"p\"}",
                    "{\"action\":\"flow\",\"export\":\"a\",\"path\":\"a.ts\"}",
                    "{\"action\":\"interact\",\"tab\":\"w1\",\"mock\":[{\"url\":\"/a\",\"status\":500,\"times\":1}],\"wait_edit\":true,\"check\":[\"390x844\"]}",
                    "{\"action\":\"open\",\"tabs\":[{\"url\":\"a\",\"size\":\"9x9\",\"steps\":[{\"click\":\"e1\",\"count\":2,\"at\":\"1,2\",\"timeout\":1.5,\"keys\":[\"C-c\"],\"wait_match\":\"a+\"}]}]}"))
            .toList();
    Fuzz.parsed(
        calls,
        Set.of(ErrorCode.MALFORMED, ErrorCode.WRONG_KIND, ErrorCode.LIMIT),
        text -> Map.entry(Json.readRequest(text), Request.parse(Json.readRequest(text))),
        call -> {
          assertThat(Json.read(Json.write(call.getKey()))).isEqualTo(call.getKey());
          // What the record holds is a whole call again, and means the same.
          ObjectNode written = Fields.json((Record) call.getValue());
          assertThat(
                  Fields.json(
                      (Record)
                          Request.parse(
                              written.deepCopy().set("action", call.getKey().get("action")))))
              .isEqualTo(written);
        });
  }

  @Test
  void linesSurviveAnySplitOfTheirBytes() {
    Random sizes = new Random(1);
    Fuzz.texts(
        List.of("{\"a\":\"日本😀\"}\r\n\n{}\nlast", "short\n" + "long ".repeat(30) + "\nafter\n"),
        text -> {
          byte[] bytes = text.getBytes(UTF_8);
          LineReader reader =
              new LineReader(
                  new ByteArrayInputStream(bytes) {
                    @Override
                    public synchronized int read(byte[] into, int from, int most) {
                      return super.read(into, from, Math.min(most, 1 + sizes.nextInt(9)));
                    }
                  },
                  100);
          for (String line : new String(bytes, UTF_8).replaceFirst("\n\\z", "").split("\n", -1)) {
            if (line.getBytes(UTF_8).length > 100)
              assertThrows(LineReader.TooLong.class, reader::next);
            else assertThat(reader.next()).isEqualTo(line.replaceFirst("\r\\z", ""));
          }
          assertThat(reader.next()).isNull();
        });
  }

  @Test
  void theClientAndTheDeskAgreeOnEveryText() {
    Fuzz.texts(
        List.of("plain \"quoted\" \\ /"),
        text -> {
          assertThat(Json.read(PlainJson.write(Map.of("text", text))).path("text").asText())
              .isEqualTo(text);
          assertThat(PlainJson.read(Json.write(Json.object().put("text", text))).get("text"))
              .isEqualTo(text);
        });
  }

  @Test
  void aKeyMeansTheSameOnceItIsPrinted() {
    Fuzz.parsed(
        List.of(
            "Ctrl+Shift+Tab",
            "C-c",
            "^D",
            "alt + left",
            "F12",
            "Ctrl++",
            "KeyA",
            "Shift+1",
            "é",
            "Ctrl+ß",
            "Shift+ß",
            "Space"),
        Set.of(ErrorCode.MALFORMED),
        Key::parse,
        key -> {
          assertThat(key.isCharacter() || key.name().matches("[A-Z][a-z0-9]\\w*")).isTrue();
          assertThat(Key.parse(key.toString())).isEqualTo(key);
        });
  }
}
