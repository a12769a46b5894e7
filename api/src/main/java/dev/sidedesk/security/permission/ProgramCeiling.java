package dev.sidedesk.security.permission;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * Records in a keeper's label the ceiling that a program was started under, for a later desk to
 * compare with its own.
 */
public final class ProgramCeiling {
  private ProgramCeiling() {}

  public static ObjectNode write(ObjectNode label, Ceiling ceiling) {
    return label.put("relay", true).set("ceiling", ceiling.json());
  }

  /**
   * The ceiling that holds the program. Versions without a relay left programs the host's network
   * under loopback and allowlist, as only {@code best_effort} does now.
   */
  public static Ceiling read(JsonNode label) {
    if (!label.has("ceiling")) return Ceiling.NONE;
    Ceiling named = PermissionsFile.settled(label.get("ceiling"));
    return named.network().mode().isRelayed() && !label.path("relay").asBoolean()
        ? new Ceiling(named.network(), named.mounts(), named.programs(), true)
        : named;
  }
}
