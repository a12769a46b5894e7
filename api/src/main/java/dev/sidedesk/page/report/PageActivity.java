package dev.sidedesk.page.report;

import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Reply;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.page.state.Popups;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Printer;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import java.util.List;

/**
 * The middle of a page's report: popups, what the page said, and after trouble what the terminals
 * printed.
 */
public record PageActivity(TabOwner owner, PageState page) {
  public void addTo(Call call) {
    // The call that this one passed is still waiting, and its reply must hold its whole effect.
    boolean passing = call.slot().passedOthers();
    if (!passing) addPopups(call);
    boolean trouble =
        logOf(page).report(passing ? page.log().peek() : page.log().take(), call.reply());
    if (trouble || call.reply().failure() != null) addTerminals(trouble, call);
  }

  private LogText logOf(PageState of) {
    return new LogText(of, new Stacks(of.traffic(), owner.root()));
  }

  private void addPopups(Call call) {
    page.popups().await(call);
    while (page.popups().next() instanceof Popups.Popup(Tab tab, PageState popup)) {
      popup
          .document()
          .changed
          .await(call.deadline().inner(2), () -> tab.isClosed() || !popup.document().loading);
      // A tab that opened only for a download has nothing to show. The navigation is read first,
      // since one that began between the two reads would seem to be over.
      if (popup.traffic().navigation() != null && popup.neverLoaded()) {
        logOf(popup).report(popup.log().take(), call.reply());
        owner.close(tab, "it showed no page");
        continue;
      }
      call.reply()
          .add(
              Reply.Section.PAGE,
              "a popup opened as " + tab.id() + ": " + Text.cut(tab.detail(), 300));
      call.reply()
          .fields()
          .withArrayProperty("tabs")
          .addObject()
          .put("tab", tab.id())
          .put("kind", tab.kind().wire())
          .put("title", tab.title());
    }
  }

  private void addTerminals(boolean trouble, Call call) {
    List<Tab> terminals =
        owner.tabs().stream()
            .filter(tab ->
                tab instanceof Printer
                    && !tab.id().equals(call.caller().env().get(Caller.TERMINAL)))
            .toList();
    // A server may print the cause just after it has answered.
    if (trouble && !terminals.isEmpty()) call.deadline().sleep(80);
    for (Tab terminal : terminals) {
      List<String> lines =
          PrintedLines.of(((Printer) terminal).printedSince(call.started())).stream()
              .map(line -> Text.cut(line, 200))
              .toList();
      if (!lines.isEmpty())
        call.reply()
            .add(
                Reply.Section.TERMINALS,
                terminal.id()
                    + ":\n"
                    + Text.cutMiddle(
                        String.join("\n", lines),
                        1500,
                        "Read " + terminal.id() + " for the rest."));
    }
  }
}
