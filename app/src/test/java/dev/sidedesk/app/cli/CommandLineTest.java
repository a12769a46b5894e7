package dev.sidedesk.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run t1 gh pr list --json number | gh pr list --json number |
          run t1 gh pr list --json | gh pr list | --json
          run t1 curl --timeout 5 host --as me --timeout=3 | curl --timeout 5 host | --as --timeout
          run t1 jest --timeout long | jest --timeout long |
          run t1 jest --wait-for | jest --wait-for |
          run --json t1 --timeout 3 ls --full | ls --full | --json --timeout
          run t1 -- gh pr list --json | gh pr list --json |
          run t1 npm test -- --timeout 30 | npm test -- --timeout 30 |
          term ssh --agent x host | ssh --agent x host |
          """)
  void onlyOptionsBeforeACommandOrAtItsVeryEndAreOurs(String given, String command, String ours) {
    CommandLine line = CommandLine.parse(List.of(given.split(" ")));
    JsonNode call = ShortForm.request(line);
    assertThat(call.path(call.has("run") ? "run" : "command").asText()).isEqualTo(command);
    assertThat(line.options().keySet())
        .containsExactlyInAnyOrder(ours == null ? new String[0] : ours.split(" "));
  }

  @Test
  void anOptionInsideAnIntentIsRefused() {
    assertThatThrownBy(
            () -> CommandLine.parse(List.of("do run gh pr list --json number".split(" "))))
        .hasMessageContaining("in quotes");
  }
}
