package dev.sidedesk.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.Fuzz;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.handler.Dates;
import dev.sidedesk.page.report.SourceMap;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageFuzzTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "date | \\d{4}-\\d\\d-\\d\\d | 2027-03-14 | March 14th, 2027",
        "time | \\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)? | 14:30:05 | 2:30 pm",
        "datetime-local | \\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)? | 2027-03-14T14:30 | 14.3.2027 2:30 pm",
        "month | \\d{4}-\\d\\d | 3/2027 | March 2027",
        "week | \\d{4}-W\\d\\d | 2027-W11 | 2027-w01"
      })
  void aDateComesOutInTheFieldsOwnFormAndThenStaysAsItIs(
      String type, String form, String seed, String otherSeed) {
    Fuzz.parsed(
        List.of(seed, otherSeed),
        Set.of(ErrorCode.BAD_DATE, ErrorCode.AMBIGUOUS),
        text -> Dates.normalise(type, text),
        value -> {
          assertThat(value).matches("|" + form);
          assertThat(Dates.normalise(type, value)).isEqualTo(value);
        });
  }

  @Test
  void aSourceMapNamesARealLineOrNone() {
    String map =
        "{\"sources\":[\"a.js\",\"b.js\"],\"ignoreList\":[1],\"mappings\":\"AAAA,IACI;ACCJ,gBAAgBA;;AAChB\"}";
    assertThat(SourceMap.find(Json.read(map.replace("ACCJ", "AAHA")), 1, 9))
        .as("before the first line")
        .isEmpty();
    AtomicInteger found = new AtomicInteger();
    Fuzz.parsed(
        List.of(map, "{\"sections\":[{\"offset\":{\"line\":1,\"column\":2},\"map\":" + map + "}]}"),
        Set.of(ErrorCode.MALFORMED),
        Json::read,
        json -> {
          for (int line = -1; line < 5; line++)
            SourceMap.find(json, line, 9)
                .ifPresent(place -> {
                  assertThat(place.line()).isPositive();
                  found.incrementAndGet();
                });
        });
    assertThat(found.get()).as("places found").isGreaterThan(Fuzz.ROUNDS / 2);
  }

  /** The maps are encoded here, apart from the code that reads them. */
  @Test
  void aSourceMapGivesBackEveryMappingThatWasEncoded() {
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      StringBuilder mappings = new StringBuilder();
      Map<List<Integer>, SourceMap.Place> expected = new HashMap<>();
      for (int row = 0, source = 0, line = 0; row < 6; row++, mappings.append(';')) {
        for (int left = random.nextInt(5), column = 0; left > 0; left--) {
          int step = 1 + random.nextInt(70);
          int nextSource = random.nextInt(3);
          int nextLine = random.nextInt(3000);
          mappings
              .append(column == 0 ? "" : ",")
              .append(vlq(step))
              .append(vlq(nextSource - source))
              .append(vlq(nextLine - line))
              .append(vlq(0));
          column += step;
          source = nextSource;
          line = nextLine;
          expected.put(
              List.of(row, column),
              new SourceMap.Place("src/" + source + ".js", line + 1, source == 2));
        }
      }
      JsonNode map =
          Json.read(
              "{\"sourceRoot\":\"src\",\"sources\":[\"0.js\",\"1.js\",\"2.js\"],\"ignoreList\":[2],\"mappings\":\""
                  + mappings
                  + "\"}");
      expected.forEach((at, place) ->
          assertThat(SourceMap.find(map, at.getFirst(), at.getLast()))
              .as("%s in %s", at, mappings)
              .hasValue(place));
    }
  }

  private static String vlq(int number) {
    StringBuilder digits = new StringBuilder();
    int rest = number < 0 ? (-number << 1) | 1 : number << 1;
    do {
      int digit = (rest & 31) | (rest > 31 ? 32 : 0);
      digits.append(Base64.getEncoder().encodeToString(new byte[] {(byte) (digit << 2)}).charAt(0));
      rest >>>= 5;
    } while (rest > 0);
    return digits.toString();
  }
}
