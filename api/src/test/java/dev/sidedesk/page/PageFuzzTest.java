package dev.sidedesk.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.sidedesk.Fuzz;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.handler.Dates;
import dev.sidedesk.page.report.SourceMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PageFuzzTest {

  @Test
  void aDateComesOutInTheFieldsOwnFormAndThenStaysAsItIs() {
    Map.of(
            "date",
            "\\d{4}-\\d\\d-\\d\\d",
            "time",
            "\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?",
            "datetime-local",
            "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?",
            "month",
            "\\d{4}-\\d\\d",
            "week",
            "\\d{4}-W\\d\\d")
        .forEach((type, form) ->
            Fuzz.texts(
                List.of(
                    "2027-03-14",
                    "March 14th, 2027",
                    "14.3.2027 2:30 pm",
                    "14:30:05",
                    "noon",
                    "2027-W11",
                    "3/2027"),
                text -> {
                  String value = Dates.normalise(type, text);
                  assertThat(value).matches("|" + form);
                  assertThat(assertDoesNotThrow(() -> Dates.normalise(type, value)))
                      .isEqualTo(value);
                }));
  }

  @Test
  void aSourceMapNamesARealLineOrNone() {
    String map =
        "{\"sources\":[\"a.js\",\"b.js\"],\"ignoreList\":[1],\"mappings\":\"AAAA,IACI;ACCJ,gBAAgBA;;AAChB\"}";
    assertThat(SourceMap.find(Json.read(map.replace("ACCJ", "AAHA")), 1, 9))
        .as("before the first line")
        .isEmpty();
    Fuzz.texts(
        List.of(map, "{\"sections\":[{\"offset\":{\"line\":1,\"column\":2},\"map\":" + map + "}]}"),
        text -> {
          for (int line = -1; line < 5; line++)
            SourceMap.find(Json.read(text), line, 9)
                .ifPresent(place -> assertThat(place.line()).isPositive());
        });
  }
}
