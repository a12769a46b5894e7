package dev.sidedesk.page.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.Fuzz;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TargetsTest {
  @Test
  void aTargetIsOneKindOfQueryOrRefused() {
    Fuzz.texts(
        List.of(
            "e12",
            "@e3 button \"Save\"",
            "button \"Say \\\"hi\\\"\"",
            "link 'Home'",
            "text=\"Add\"",
            "css=#a > b"),
        text ->
            assertThat(Stream.of("ref", "css", "text", "role").filter(Targets.parse(text)::has))
                .hasSize(1));
  }
}
