package dev.sidedesk.app.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Display;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.client.Unreachable;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.terminal.keeper.KeeperLink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commands about the desk itself: bringing it forward, its status, and stopping it. */
record DeskCommands(Console console, Map<String, String> env, boolean json) {

  /** Opens the window, on a folder's project if one is given. */
  int bringForward(@Nullable Path folder) throws IOException {
    if (!Display.isThere(Display.withPersonsScreen(env))
        || Display.isOn(env, "SIDEDESK_HEADLESS")
        || Display.isOn(env, "SIDEDESK_NO_WINDOW")) {
      console.refuse(
          "no_window",
          "There is no display to open the window on, or SIDEDESK_HEADLESS or SIDEDESK_NO_WINDOW is set. Calls work without one; see sidedesk --help.",
          json);
      return Console.FAILED;
    }
    // A desk with no window hands over to one that has this screen, and is asked again.
    for (Deadline patience = Deadline.in(15); !patience.passed(); Spawn.pause(100)) {
      try (Link link = Spawn.joinOrStart(Address.of(env), Link.hello(env), env)) {
        Map<String, String> params =
            folder == null ? Map.of() : Map.of("folder", folder.toString());
        if ("true".equals(link.result("present", params).get("shown"))) return say("");
      } catch (Unreachable e) {
        throw e;
      } catch (IOException handingOver) {
        // The next attempt joins the new desk.
      }
    }
    return console.refuse(
        "no_window", "The desk could not open its window. Run `sidedesk doctor`.", json);
  }

  private void awaitRenewal() {
    Address address = Address.of(env);
    ProcessLock.awaitRenewal(Home.of(env).deskLock(), address.lock(), address.socket());
  }

  int status() throws IOException {
    awaitRenewal();
    try (Link link = Link.join(Address.of(env), Link.onlooker(env))) {
      if (link == null) return console.refuse("no_desk", "No desk is running.", json);
      link.send("{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"status\"}");
      JsonNode status = Json.read(requireNonNullElse(link.receive(), "{}")).path("result");
      console.print(json ? Json.write(status) : status.path("text").asText());
      return Console.OK;
    }
  }

  /** Ends the desk, any successor that it had started, and the keeper. */
  int stop() throws IOException {
    Address address = Address.of(env);
    awaitRenewal();
    boolean found = false;
    for (int round = 0; round < 3; round++) {
      boolean desk = endDesk(address);
      boolean successor = endSuccessor(address);
      found |= desk || successor;
      if (!Spawn.isHeld(address.lock())) break;
    }
    boolean keeper = new KeeperLink(address, env).stop();
    // What a desk left for its successor goes too, so that ids start again.
    if (Files.exists(Home.of(env).tabs()) && !Spawn.isHeld(address.lock())) {
      StateFile tabs = new StateFile(Home.of(env).tabs(), StoredFormat.TABS, _ -> {});
      if (tabs.peek().filter(saved -> saved.has("owners")).isPresent()) tabs.save(Json.object());
      PrivateFiles.deleteTree(Home.of(env).retiredOwners());
    }
    return say(found || keeper ? "The desk has stopped." : "No desk was running.");
  }

  /**
   * Asks the desk to stop, then signals it: one of another protocol, or one that hangs, must end
   * too. False if there was none.
   */
  private boolean endDesk(Address address) throws IOException {
    Optional<ProcessHandle> desk = ProcessLock.holder(address.lock());
    boolean asked = false;
    try (Link link = Link.connect(address)) {
      asked = link != null && link.ask("stop", Map.of(), 3000).containsKey("result");
    } catch (Unreachable e) {
      throw e;
    } catch (IOException noAnswer) { // It gets a signal below.
    }
    if (!asked || !hasEnded(desk, 10)) desk.ifPresent(ProcessHandle::destroy);
    if (!hasEnded(desk, 5)) desk.ifPresent(ProcessHandle::destroyForcibly);
    hasEnded(desk, 2);
    return asked || desk.isPresent();
  }

  /**
   * Kills a successor that is still starting, which no lock or socket shows yet. False if there was
   * none.
   */
  private boolean endSuccessor(Address address) throws IOException {
    Optional<ProcessHandle> successor = ProcessLock.named(address.successor());
    Files.deleteIfExists(address.successor());
    successor.ifPresent(ProcessHandle::destroyForcibly);
    hasEnded(successor, 2);
    return successor.isPresent();
  }

  /**
   * Replaces the desk. The old one is killed, since a desk that is asked to end takes its terminals
   * along. All that it holds is on disk.
   */
  int restart() throws IOException {
    Address address = Address.of(env);
    awaitRenewal();
    Optional<ProcessHandle> desk = ProcessLock.holder(address.lock());
    if (desk.isEmpty())
      return console.refuse("no_desk", "No desk is running. The next call starts one.", json);
    Map<String, String> next = new HashMap<>(env);
    // The running desk's home and ceiling hold, whatever this caller's are.
    next.remove(Ceiling.VARIABLE);
    try (Link link = Link.join(address, Link.onlooker(env))) {
      if (link != null && link.result("status", Map.of()).get("log") instanceof String log)
        next.put("SIDEDESK_HOME", String.valueOf(Path.of(log).getParent()));
    } catch (Unreachable hangs) {
      // That is one reason to restart it.
    }
    // An engine writes a page's storage up to a second late.
    Spawn.pause(1200);
    desk.get().destroyForcibly();
    hasEnded(desk, 5);
    StateFile tabs = new StateFile(Home.of(next).tabs(), StoredFormat.TABS, _ -> {});
    tabs.peek()
        .filter(saved -> saved.has("owners"))
        .ifPresent(saved -> tabs.save(saved.put("reason", "`sidedesk serve restart` was run")));
    try (Link link = Spawn.joinOrStart(address, Link.onlooker(next), next)) {
      return say(
          "The desk is now version "
              + link.desk().get("version")
              + ". Terminals kept running, and pages load afresh. `sidedesk` opens its window.");
    }
  }

  private boolean hasEnded(Optional<ProcessHandle> desk, double seconds) {
    Path lock = Address.of(env).lock();
    return desk.isEmpty()
        || Deadline.in(seconds).poll(10, () -> !desk.equals(ProcessLock.holder(lock)));
  }

  private int say(String text) throws IOException {
    return LocalCommands.print(RecordCommands.said(text), json, console);
  }
}
