package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.person.PersonInPage;
import dev.sidedesk.page.state.AgentClipboard;
import dev.sidedesk.page.state.ConsoleHistory;
import dev.sidedesk.page.state.Document;
import dev.sidedesk.page.state.PageLog;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.record.history.Effect;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Takes in what a page does by itself, on the engine's thread. */
final class PageEvents implements PageEngine.Events {
  /** A framework catches what a component throws, and logs it. */
  private static final Pattern CAUGHT_BUG =
      Pattern.compile(
          ".{0,20}(Type|Reference|Range|Syntax)Error: (?!Failed to fetch|Load failed|Importing a module)|\\[\\w+] Failed to reload");

  private final PageTab tab;
  private final Document document;
  private final PageState page;
  private final PageLog log;
  private final Traffic traffic;

  PageEvents(PageTab tab, PageState page) {
    this.tab = tab;
    this.page = page;
    document = page.document();
    log = page.log();
    traffic = page.traffic();
  }

  @Override
  public void loading(String url) {
    tab.person().loadBegan();
    document.loading = true;
    changed();
  }

  @Override
  public void loadEnded() {
    document.loading = false;
    changed();
  }

  private void changed() {
    document.changed.fire();
    tab.owner().changed();
  }

  @Override
  public void titled(String title) {
    document.title = title;
    tab.owner().save();
  }

  @Override
  public void signal(String kind, JsonNode data) {
    String text = data.path("text").asText();
    switch (kind) {
      case "document", "moved" -> {
        if (kind.equals("document")) {
          document.count.incrementAndGet();
          document.title = "";
          if (!document.holds.isEmpty())
            document.lost = new Document.Lost(document.holds, System.currentTimeMillis());
          document.holds = "";
          document.loadedUrl = data.path("url").asText();
          tab.host().documentArrived();
          tab.host().measureFor(document.loadedUrl);
          traffic.documentArrived();
          log.newDocument();
          if (!document.loadedUrl.equals("about:blank"))
            log.history().add(ConsoleHistory.Kind.NAVIGATED, document.loadedUrl, "");
          if (HttpUrl.parse(document.loadedUrl) instanceof HttpUrl url
              && Loopback.isHost(url.host())
              && !Network.isProject(url)) tab.project().tree().rememberSoon();
        }
        document.url = data.path("url").asText();
        if (!document.url.equals("about:blank")) document.unloadedUrl = "";
        traffic.loader().setPage(document.url);
        tab.observe(new Effect.Navigated(document.url));
        tab.person().recordNavigation();
        tab.arrived();
        tab.owner().save();
        changed();
      }
      case "ready" -> loadEnded();
      case "holds" -> document.holds = text;
      case "watched" -> tab.watches().heard(data);
      case "flooded" -> tab.host().scripts().logpoints().flooded(data.path("id").asInt());
      case "socketClosed" ->
          traffic.socketClosed(
              data.path("url").asText(), data.path("code").asInt(), data.path("reason").asText());
      case "console" -> console(data.path("level").asText(), text, data.path("stack").asText());
      case "exception" -> console("exception", text, data.path("stack").asText());
      case "announced" -> {
        page.announcements().add(text);
        tab.observe(new Effect.Announced(text));
        log.announced(text);
      }
      case "chose" -> tab.person().recordChoice(data);
      case "tried" -> page.needs().tried(data.path("feature").asText());
      case "needs" -> page.needs().add(data.path("feature").asText());
      case "usedStorage" -> tab.carrier().usedOnWebView(data.path("origin").asText());
      case "stalled" -> tab.stalled();
      case "froze" -> tab.owner().blameForFreeze(tab);
      case "delayed" ->
          tab.owner()
              .notice(
                  tab.id()
                      + " had to wait for another tab's long script, since all WebView pages share one thread. That is no fault of this page.");
      case "declaredShadow" -> log.declaredShadowRoot();
      case "selection" -> {
        if (!tab.person().isActing()) page.clipboard().set(text, "");
      }
      case "copied" -> {
        page.clipboard().set(text, "");
        if (!tab.person().isActing()) log.said("copied to its clipboard: " + Text.quote(text, 300));
      }

      case "download" -> {
        if (data.has("problem"))
          log.said("a download failed: " + Text.line(data.get("problem").asText(), 200));
        else
          traffic
              .downloads()
              .start(
                  data.path("name").asText(""),
                  data.path("url").asText(),
                  data.has("data") ? Base64.getDecoder().decode(data.get("data").asText()) : null);
      }
      default -> {}
    }
  }

  @Override
  public void console(String level, String text, String stack) {

    if (level.equals("exception")
        || (level.equals("error") && CAUGHT_BUG.matcher(text).lookingAt()))
      traffic.dev().threw(text, stack);
    log.console(level, text, stack);
  }

  @Override
  public AgentClipboard clipboard() {
    return page.clipboard();
  }

  private void noteAnswer(String kind, String message, @Nullable String answer) {
    tab.dialogs().add(message);
    Effect asked = new Effect.Asked(message, answer == null && !kind.equals("alert"));
    if (tab.isBusy()) tab.observe(asked);
    else tab.owner().steps().observeLate(tab.id(), asked);
    if (answer != null && !kind.equals("alert")) {
      Effect accepted = new Effect.Accepted(kind.equals("prompt") ? answer : "");
      // The person may have taken their time over it.
      if (tab.isBusy()) tab.observe(accepted);
      else tab.owner().steps().observeLate(tab.id(), accepted);
    }
  }

  private boolean mayLeave() {
    PersonInPage.Dialogs asker = tab.person().dialogs();
    boolean leaves =
        (asker != null
                ? asker.ask(
                    "confirm", "Leave this page? Changes that you made may not be saved.", "")
                : page.dialogs().answer("beforeunload", "", ""))
            != null;
    if (!leaves) document.stays.incrementAndGet();
    if (asker == null)
      log.said(
          "beforeunload dialog: it has unsaved changes, and "
              + (leaves
                  ? "was left anyway; \"dialog\": \"dismiss\" would have stayed"
                  : "was not left"));
    return leaves;
  }

  @Override
  public @Nullable String dialog(String kind, String message, String suggestion) {
    if (kind.equals("beforeunload")) return mayLeave() ? "" : null;
    PersonInPage.Dialogs asker = tab.person().dialogs();
    if (asker != null) {
      String answer = asker.ask(kind, message, suggestion);
      noteAnswer(kind, message, answer);
      tab.owner()
          .personDid(
              tab,
              () ->
                  (answer == null ? "dismissed" : "accepted")
                      + " the dialog "
                      + Text.quote(message, 100));
      return answer;
    }
    String answer = page.dialogs().answer(kind, message, suggestion);
    noteAnswer(kind, message, answer);
    String outcome =
        kind.equals("alert")
            ? ""
            : answer == null
                ? " was dismissed; \"dialog\": \"accept\" accepts it"
                : kind.equals("prompt")
                    ? " was answered " + Text.quote(answer, 200)
                    : " was accepted";
    log.said(kind + " dialog " + Text.quote(message, 400) + outcome);
    return answer;
  }

  @Override
  public List<Path> chooseFiles() {
    List<Path> files = page.chooser().take();
    if (files.isEmpty())
      log.said("it asked for a file and got none; give one with \"upload\" and \"into\"");
    return files;
  }

  @Override
  public void popupAsked() {
    page.popups().asked();
  }

  @Override
  public boolean popup(PageEngine.Source maker) {
    try {
      page.popups().open(() -> tab.openPopup(maker));
      return true;
    } catch (Failure refused) {
      log.said("a popup was refused: " + refused.getMessage());
      return false;
    }
  }

  @Override
  public void closeRequested() {
    tab.closeItself();
  }

  @Override
  public void crashed(String what) {
    log.said(what + ".");
    loadEnded();
  }
}
