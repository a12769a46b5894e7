package dev.sidedesk.page.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PrintedLinesTest {
  @Test
  void onlyASpinnersLastFrameStays() {
    assertThat(PrintedLines.of("⠋ Building\n⠙ Building\n\n⠹ Building\nError: no disk\n"))
        .containsExactly("⠹ Building", "Error: no disk");
    assertThat(PrintedLines.of("⠹ Building\n✔ Building\n⠙\n")).containsExactly("✔ Building");
    assertThat(PrintedLines.of("| wait\n/ wait\n- wait\n\\ wait\ndone"))
        .containsExactly("\\ wait", "done");
    assertThat(PrintedLines.of("⠋ client\n⠋ server\n⠙ client\n⠙ server\n"))
        .containsExactly("⠙ client", "⠙ server");
    assertThat(PrintedLines.of("10% building\n55% building\n")).containsExactly("55% building");
  }

  @Test
  void linesThatOnlyLookAlikeAllStay() {
    List<String> lines =
        List.of(
            "GET /a%20b/1 200",
            "GET /a%20b/1 500", "- item 1", "- item 2", "  3 | let a", "    |     ^");
    assertThat(PrintedLines.of(String.join("\n", lines))).isEqualTo(lines);
  }

  @Test
  void repeatsAreCounted() {
    assertThat(PrintedLines.of("locked\nlocked\nlocked\nfree"))
        .containsExactly("locked (3 times)", "free");
  }
}
