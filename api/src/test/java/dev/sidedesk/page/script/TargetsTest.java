package dev.sidedesk.page.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.Fuzz;
import dev.sidedesk.base.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TargetsTest {
  @Test
  void aTargetIsOneKindOfQueryOrRefused() {
    Fuzz.parsed(
        List.of(
            "e12",
            "@e3 button \"Save\"",
            "button \"Say \\\"hi\\\"\"",
            "link 'Home'",
            "text=\"Add\"",
            "css=#a > b"),
        Set.of(ErrorCode.BAD_TARGET),
        Targets::parse,
        query -> assertThat(Stream.of("ref", "css", "text", "role").filter(query::has)).hasSize(1));
  }
}
