package dev.sidedesk.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.client.Address;
import dev.sidedesk.security.permission.ProgramCeiling;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.keeper.KeeperLink;
import dev.sidedesk.terminal.keeper.Pty;
import dev.sidedesk.terminal.probe.Probes;
import dev.sidedesk.terminal.screen.Emulator;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens terminal tabs in the keeper, and finds them there again after a restart. */
public record Terminals(Address address, KeeperLink keeper, Sandbox sandbox, Probes probes) {

  public Tab open(String id, TabOwner owner, OpenRequest open, Call call) {
    TerminalTab tab = start(id, owner, open, call.caller(), "");
    try {
      if (!call.caller().person()) tab.awaitStart(open.interaction(), call);
      if (tab.exitCode().orElse(0) == 127) {
        throw new Failure(
            ErrorCode.NO_PROGRAM,
            "The command was not found: "
                + Text.line(tab.session().locked(Emulator::frame).paragraphs(), 400));
      }
    } catch (Failure failure) {
      tab.close();
      throw failure;
    }
    tab.did(
        call,
        "Opened " + id + ": " + Text.line(tab.detail(), 200),
        "Started " + Text.line(tab.detail(), 80));
    return tab;
  }

  private TerminalTab start(
      String id, TabOwner owner, OpenRequest open, Caller caller, String earlier) {
    String nonce = Text.token().substring(0, 8);
    Size size = open.size().map(TerminalTab::checked).orElse(TerminalTab.DEFAULT_SIZE);
    ProgramLaunch launch =
        ProgramLaunch.of(open, caller, scripts(), nonce, sandbox, probes.of(owner));
    launch.env().put(Caller.TERMINAL, id);
    ObjectNode label =
        label(id, owner, sandbox)
            .put("folder", launch.folder().toString())
            .put("command", launch.title())
            .put("earlier", earlier)
            .put("marks", launch.marksPrompts())
            .put("nonce", nonce)
            .put("sized", open.size().isPresent());
    Pty pty = keeper.spawn(Json.write(label), launch.line(), launch.folder(), launch.env(), size);
    return new TerminalTab(id, owner, pty, label, size, scripts(), true);
  }

  /**
   * A new shell in the folder of a terminal whose program is gone. Its command is not run again.
   */
  public Tab reopen(String id, TabOwner owner, JsonNode saved, Caller person) {
    Path folder = Path.of(saved.path("folder").asText());
    String shell = saved.path("shell").asText();
    OpenRequest open =
        OpenRequest.terminal(
            shell.isEmpty() || person.env().getOrDefault("SHELL", "").endsWith("/" + shell)
                ? null
                : shell,
            Files.isDirectory(folder) ? folder.toString() : null,
            Interaction.LOOK);
    return start(id, owner, open, person, saved.path("command").asText());
  }

  /** A terminal that outlived the last desk. */
  public Tab rejoin(TabOwner owner, JsonNode label, Pty pty) {
    probes.of(owner).resume();
    return new TerminalTab(
        label.path("tab").asText(), owner, pty, label, TerminalTab.DEFAULT_SIZE, scripts(), false);
  }

  /**
   * The fields of a keeper's label by which a later desk finds a program's tab, and checks its
   * ceiling.
   */
  public static ObjectNode label(String tab, TabOwner owner, Sandbox sandbox) {
    ObjectNode label = Json.object().put("version", 1).put("tab", tab).put("owner", owner.name());
    return ProgramCeiling.write(label.put("root", owner.root().toString()), sandbox.ceiling());
  }

  private Path scripts() {
    return address.folder().resolve("shell");
  }
}
