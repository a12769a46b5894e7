package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.desktop.Desktops;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.ProgramCeiling;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.Terminals;
import dev.sidedesk.terminal.keeper.Background;
import dev.sidedesk.terminal.keeper.KeeperLink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Finds the tabs whose programs outlived the last desk. */
public record TabRecovery(
    KeeperLink keeper,
    Ceiling ceiling,
    Terminals terminals,
    Desktops desktops,
    Consumer<String> trouble) {
  /**
   * The tabs that the keeper holds. Each has the owner that {@code owners} gives for its name and
   * folder.
   */
  List<Tab> rejoin(BiFunction<String, Path, ? extends TabOwner> owners) {
    List<Tab> tabs = new ArrayList<>();
    Map<String, List<KeeperLink.KeptProgram>> displays = new LinkedHashMap<>();
    for (KeeperLink.KeptProgram found : keeper.rejoin(trouble)) {
      JsonNode label = Json.read(found.label());
      TabOwner project = ownerOf(label, owners);
      if (!ProgramCeiling.read(label).isWithin(ceiling)) {
        String program =
            "A program of "
                + label.path("tab").asText()
                + " had been started under wider permissions than the desk has now";
        try {
          new Background(found.pty()).close();
          project.notice(program + ", and was ended.");
        } catch (Failure notClosed) {
          project.notice(program + ". " + notClosed.getMessage());
        }
      } else if (label.has("desktop")) {
        displays.computeIfAbsent(label.get("desktop").asText(), _ -> new ArrayList<>()).add(found);
      } else {
        tabs.add(terminals.rejoin(project, label, found.pty()));
      }
    }
    displays
        .values()
        .forEach(parts ->
            tabs.add(desktops.rejoin(ownerOf(Json.read(parts.getFirst().label()), owners), parts)));
    return tabs;
  }

  /**
   * A new shell for a terminal whose program is gone. Empty where none can be started, as under a
   * ceiling that lists no shell.
   */
  Optional<Tab> reopen(String id, Owner owner, JsonNode saved) {
    if (!saved.path("kind").asText().equals(Kind.TERMINAL.wire()) || !saved.has("folder"))
      return Optional.empty();
    try {
      return Optional.of(terminals.reopen(id, owner, saved, owner.person()));
    } catch (Failure refused) {
      owner.notice(id + " could not get a new shell: " + refused.getMessage());
      return Optional.empty();
    }
  }

  private static TabOwner ownerOf(
      JsonNode label, BiFunction<String, Path, ? extends TabOwner> owners) {
    return owners.apply(label.path("owner").asText(), Path.of(label.path("root").asText()));
  }
}
