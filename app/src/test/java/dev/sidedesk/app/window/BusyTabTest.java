package dev.sidedesk.app.window;

import com.sun.net.httpserver.HttpServer;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.fx.Fx;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The window answers the person while a tab cannot answer the window. */
class BusyTabTest extends WithWindow {
  @Test
  void fortyPinsAndThePickerDoNotWaitForABlockedChromiumPage() throws Exception {
    CompletableFuture<Boolean> blocked = new CompletableFuture<>();
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    HttpServer gate =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    gate.createContext(
        "/",
        exchange -> {
          blocked.complete(true);
          released.join();
          exchange.getResponseHeaders().add("Access-Control-Allow-Origin", "*");
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    CompletableFuture<Boolean> asked = new CompletableFuture<>();
    gate.createContext(
        "/start",
        exchange -> {
          asked.join();
          exchange.getResponseHeaders().add("Access-Control-Allow-Origin", "*");
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    gate.start();
    try {
      agent.engine = "chromium";
      page(
          "<script>for (let n = 1; n <= 40; n++) document.write(`<p id=p${n} style='margin:0;height:12px;width:${n * 12}px'>`)</script>");
      String address = own().tabs().getFirst().detail();
      for (int n = 1; n <= 40; n++)
        own()
            .comments()
            .add(
                "w1",
                address,
                new Comment.Subject("e0", "", "#p" + n, "", "", ""),
                "note",
                null,
                Comment.Origin.NONE);
      Node last = named("Comment 40");
      double before = Fx.call(last::getLayoutY);
      agent.script(
          "const gate = 'http://127.0.0.1:"
              + gate.getAddress().getPort()
              + "/'; void fetch(gate + 'start').then(() => { const r = new XMLHttpRequest(); r.open('GET', gate, false); r.send(); p1.style.height = '42px' })");
      asked.complete(true);
      TestDesk.until(blocked::isDone);
      own().changed();
      shortcut(KeyCode.E);
      person.moveTo(at("Page w1", 300, 40));
      shortcut(KeyCode.K);
      named("Type a command");
      person.type(KeyCode.ESCAPE, KeyCode.ESCAPE);
      released.complete(true);
      // The script ran to its end, so no question of the window's had waited until it was stopped.
      TestDesk.until(() -> Fx.call(last::getLayoutY) == before + 30);
    } finally {
      asked.complete(true);
      released.complete(true);
      gate.stop(0);
    }
  }

  @Test
  void aTerminalTakesInputWhileItsLockIsHeld() {
    agent.shell();
    agent.run("clear; echo alpha");
    Node view = named("Terminal t1");
    person.clickOn(view);
    CompletableFuture<Boolean> released = holdTerminal();
    try {
      doubleClick(at("Terminal t1", 20, 16));
      person.scroll(2).write("echo =$((6*7))", 0).type(KeyCode.ENTER);
      shortcut(KeyCode.K);
      named("Type a command");
      person.type(KeyCode.ESCAPE);
    } finally {
      released.complete(true);
    }
    agent.on("t1", "`wait_match`:`^=42`").ok();
  }

  @Test
  void aCommentTypedBeforeItsBoxHasOpenedReachesTheAgentAndNotTheShell() {
    agent.shell();
    person.clickOn(named("Terminal t1"));
    CompletableFuture<Boolean> released = holdTerminal();
    try {
      shortcut(KeyCode.E);
      person.write("touch wrong", 0).type(KeyCode.ENTER);
    } finally {
      released.complete(true);
    }
    TestDesk.until(() -> !own().comments().all().isEmpty());
    agent.run("ls wrong").says("touch wrong", "No such file");
  }

  /** Holds the terminal's lock, as a flood of output does, until the result is completed. */
  private CompletableFuture<Boolean> holdTerminal() {
    CompletableFuture<Boolean> held = new CompletableFuture<>();
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    TerminalTab tab = (TerminalTab) own().tabs().getFirst();
    Thread.startVirtualThread(
        () -> tab.session().locked(_ -> held.complete(true) && released.join()));
    held.join();
    return released;
  }
}
