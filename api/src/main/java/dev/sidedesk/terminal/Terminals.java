package dev.sidedesk.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.client.Address;
import dev.sidedesk.keeper.KeeperLink;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.screen.Emulator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Opens terminal tabs in the keeper, and finds them there again after a restart. */
public final class Terminals {
  private final Address address;
  private final KeeperLink keeper;

  public Terminals(Address address, Map<String, String> env) {
    this.address = address;
    this.keeper = new KeeperLink(address, env);
  }

  public Tab open(String id, Project project, Action.Open open, Call call) {
    String nonce = Text.token().substring(0, 8);
    String sized = open.step().size();
    Size size = sized == null ? TerminalTab.DEFAULT_SIZE : TerminalTab.size(sized);
    Launch launch = Launch.of(open, call.caller(), address.folder().resolve("shell"), nonce);
    ObjectNode label =
        Json.object()
            .put("version", 1)
            .put("owner", project.name())
            .put("root", project.root().toString())
            .put("tab", id)
            .put("command", launch.title())
            .put("marks", launch.marksPrompts())
            .put("nonce", nonce)
            .put("sized", sized != null);
    TerminalTab tab =
        new TerminalTab(
            id,
            project,
            keeper.spawn(Json.write(label), launch.line(), launch.folder(), launch.env(), size),
            label,
            size,
            true);
    try {
      if (!call.caller().person()) tab.awaitStart(open.step(), call);
      if (tab.exitCode().orElse(0) == 127) {
        throw new Failure(
            "no_program",
            "The command was not found: "
                + Text.line(tab.session().locked(Emulator::frame).paragraphs(), 400));
      }
    } catch (Failure failure) {
      tab.close();
      throw failure;
    }
    tab.did(
        call,
        "Opened " + id + ": " + Text.line(launch.title(), 200),
        "Started " + Text.line(launch.title(), 80),
        null);
    return tab;
  }

  /**
   * The terminals that outlived the last desk, each with the owner that {@code owners} gives for
   * its name and folder.
   */
  public List<Tab> rejoin(BiFunction<String, Path, ? extends Project> owners) {
    List<Tab> tabs = new ArrayList<>();
    for (KeeperLink.Found found : keeper.rejoin()) {
      JsonNode label = Json.read(found.label());
      Project project =
          owners.apply(label.path("owner").asText(), Path.of(label.path("root").asText()));
      tabs.add(
          new TerminalTab(
              label.path("tab").asText(),
              project,
              found.pty(),
              label,
              TerminalTab.DEFAULT_SIZE,
              false));
    }
    return tabs;
  }

  public void stopKeeper() {
    KeeperLink.stop(address);
  }
}
