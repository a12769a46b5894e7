package dev.sidedesk.security.permission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgramCeilingTest {
  private static Ceiling ceiling(String mode, boolean bestEffort) {
    return new Ceiling(Reach.of(mode, List.of()), null, null, bestEffort);
  }

  private static Ceiling fromBeforeTheRelay(Ceiling ceiling) {
    return ProgramCeiling.read(Json.object().set("ceiling", ceiling.json()));
  }

  @Test
  void aProgramThatKeptTheHostsNetworkIsWithinNoStrictCeiling() {
    for (String mode : List.of("loopback", "allowlist")) {
      Ceiling strict = ceiling(mode, false);
      assertThat(ProgramCeiling.read(ProgramCeiling.write(Json.object(), strict)))
          .isEqualTo(strict);
      assertThat(fromBeforeTheRelay(strict).isWithin(strict)).isFalse();
      assertThat(fromBeforeTheRelay(strict).isWithin(ceiling(mode, true))).isTrue();
    }
    assertThat(fromBeforeTheRelay(ceiling("none", false))).isEqualTo(ceiling("none", false));
  }

  @Test
  void containersYieldOnlyToBestEffortUnderALimitOnHosts() {
    assertThat(ceiling("allowlist", false).allowsContainers()).isFalse();
    assertThat(ceiling("allowlist", true).allowsContainers()).isTrue();
    assertThat(ceiling("none", true).allowsContainers()).isFalse();
  }
}
