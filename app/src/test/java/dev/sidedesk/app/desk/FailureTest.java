package dev.sidedesk.app.desk;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.page.chromium.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes wrong below a call reaches its caller. */
class FailureTest extends WithDesk {

  @AfterEach
  void restoreChromium() {
    desk.env.remove("SIDEDESK_CHROMIUM");
  }

  /** A real Chromium behind a relay that misspells one command, so that Chromium refuses it. */
  private Agent withChromiumThatRefuses(String method) throws IOException {
    Path relay =
        desk.write(
            "chromium",
            "#!/bin/sh\nexec node '"
                + TestDesk.ROOT
                + "/app/src/test/apps/refusing-chromium.mjs' "
                + method
                + " '"
                + Installed.find(desk.env).orElseThrow()
                + "' \"$@\"\n");
    Files.setPosixFilePermissions(relay, PosixFilePermissions.fromString("rwx------"));
    desk.env.put("SIDEDESK_CHROMIUM", relay.toString());
    Agent refused = desk.agent();
    refused.engine = "chromium";
    return refused;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Emulation.setTouchEmulationEnabled|`mobile`:true",
        "Input.dispatchMouseEvent|`click`:`text=Go`",
        "Page.reload|`go`:`reload`"
      })
  void aCommandThatChromiumRefusesFailsTheCall(String method, String fields) throws IOException {
    try (Agent refused = withChromiumThatRefuses(method)) {
      refused.page("<button>Go</button>");
      refused.act(fields).failed("engine_error").says(method);
      refused.act("").ok();
      refused.call("`action`:`close`,`tab`:`w1`").ok();
    }
  }

  @Test
  void aChromiumThatWillNotInterceptRequestsIsNotUsed() throws IOException {
    try (Agent refused = withChromiumThatRefuses("Fetch.enable")) {
      refused.open("about:blank").failed("no_engine").says("Fetch.enable");
    }
  }

  @Test
  void aCloseThatIsNotConfirmedFails() {

    agent.terminal("cat").ok();
    String keeper = String.valueOf(desk.keeper().pid());
    desk.exec("", List.of("sh", "-c", "kill -STOP " + keeper));
    try {
      agent.call("`action`:`close`,`tab`:`t1`").failed("not_closed");
    } finally {
      desk.exec("", List.of("sh", "-c", "kill -CONT " + keeper));
    }
  }
}
