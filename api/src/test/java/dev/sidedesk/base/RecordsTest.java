package dev.sidedesk.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordsTest {
  record Answer(int count, List<Point> points, @Nullable String note) {}

  @Test
  void aMissingOrMistypedFieldThrowsAndIsNamed() {
    assertThat(
            Records.read(
                Json.read("{\"count\":1,\"points\":[{\"x\":1,\"y\":2}]}"), Answer.class, "op"))
        .isEqualTo(new Answer(1, List.of(new Point(1, 2)), null));
    Map.of(
            "{\"points\":[]}",
            "op.count is missing",
            "{\"count\":\"1\",\"points\":[]}",
            "op.count is \"1\"",
            "{\"count\":1,\"points\":[{\"x\":1}]}",
            "op.points.y is missing",
            "null",
            "op is null")
        .forEach((json, words) ->
            assertThatThrownBy(() -> Records.read(Json.read(json), Answer.class, "op"))
                .hasMessageContaining(words));
  }
}
