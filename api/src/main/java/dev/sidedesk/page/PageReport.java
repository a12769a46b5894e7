package dev.sidedesk.page;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.net.Exchange;
import dev.sidedesk.net.Network;
import dev.sidedesk.net.Traffic;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Limits;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.Printer;
import dev.sidedesk.tab.Tab;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a reply tells of a page: where it is, what happened there, and its outline or the changes.
 */
final class PageReport {
  private final PageTab tab;
  private final Document document;
  private final PageLog log;
  private final Traffic traffic;
  private final Network network;
  private final Popups popups;

  // What the last reply told. Calls on a tab run one at a time, so these need no lock.
  private @Nullable Outline lastOutline;
  private int lastDocument = -1;
  private String lastPlace = "";

  PageReport(
      PageTab tab,
      Document document,
      PageLog log,
      Traffic traffic,
      Network network,
      Popups popups) {
    this.tab = tab;
    this.document = document;
    this.log = log;
    this.traffic = traffic;
    this.network = network;
    this.popups = popups;
  }

  /**
   * {@code hasOwnText} is whether the call read, found or listed something, in place of an outline.
   */
  void finish(Call call, Frames frames, boolean acted, boolean hasOwnText) {
    Reply reply = call.reply();
    String wanted = requireNonNullElse(call.whole().snapshot(), "");
    boolean looked = !acted && !hasOwnText && reply.failure() == null;
    int count = document.count.get();
    document.title = frames.inTop("title", Json.object()).asText(document.title);
    Outline outline =
        wanted.equals("none") || reply.fields().has("snapshot") || (hasOwnText && wanted.isEmpty())
            ? null
            : Outline.of(frames);
    Exchange navigation = traffic.navigation();
    String place =
        tab.id()
            + " "
            + Text.quote(tab.title(), 120)
            + " "
            + Text.cut(tab.detail(), 300)
            + (navigation != null && navigation.status() >= 400 && count != lastDocument
                ? " (HTTP " + navigation.status() + ")"
                : "")
            + (document.loading ? " (still loading)" : "");
    if (looked || count != lastDocument || !place.equals(lastPlace)) reply.say(place);
    lastPlace = place;
    if (reply.failure() instanceof Failure failure && failure.is(ErrorCode.LOAD_FAILED))
      reply.say("The tab still shows the page that it had before.");
    if (call.whole().size() != null || Boolean.TRUE.equals(call.whole().mobile())) {
      int over =
          frames.inTop("viewport", Json.object()).path("pageWidth").asInt()
              - frames.engine().size().width();
      if (over > 0) reply.say("The page is " + over + " px wider than the viewport.");
    }
    reply.fields().put("url", tab.detail());
    happenings(call);
    if (outline != null) {
      String whole = outline.text();
      boolean stale = reply.failure() instanceof Failure failure && failure.is(ErrorCode.STALE_REF);
      boolean compares =
          wanted.equals("diff")
              || (wanted.isEmpty()
                  && !looked
                  && !stale
                  && whole.length() > Limits.WHOLE_OUTLINE_CHARACTERS);
      reply.snapshot(
          compares && lastOutline != null && count == lastDocument
              ? outline.changesSince(lastOutline).orElse(whole)
              : whole);
      if (outline.isEmpty()) {
        reply.say(
            frames.inTop("isPainted", Json.object()).asBoolean()
                ? "The page is painted, but its outline is empty. Take a screenshot, and click by x,y."
                : "The page is empty.");
      }
    }
    if (outline != null || count != lastDocument) lastOutline = outline;
    lastDocument = count;
  }

  /** Adds popups, what the page said, and after trouble what the terminals printed. */
  void happenings(Call call) {
    popups.await(call);
    for (PageTab popup = popups.next(); popup != null; popup = popups.next()) {
      PageTab opened = popup;
      PageReport its = opened.report();
      its.document.changed.await(
          call, Deadline.in(2), () -> opened.isClosed() || !opened.isLoading());
      // A tab that opened only for a download has nothing to show.
      if (opened.neverLoaded() && its.traffic.navigation() != null) {
        its.log.report(call.reply(), tab.stacks(), network::shown);
        tab.project().close(opened, "it showed no page");
        continue;
      }
      call.reply()
          .add(
              Reply.Section.PAGE,
              "a popup opened as " + opened.id() + ": " + Text.cut(opened.detail(), 300));
      call.reply()
          .fields()
          .withArrayProperty("tabs")
          .addObject()
          .put("tab", opened.id())
          .put("kind", tab.kind().wire())
          .put("title", opened.title());
    }
    boolean trouble = log.report(call.reply(), tab.stacks(), network::shown);
    if (!trouble && call.reply().failure() == null) return;
    List<Tab> terminals = tab.project().tabs().stream().filter(Printer.class::isInstance).toList();
    // A server may print the cause just after it has answered.
    if (trouble && !terminals.isEmpty()) call.sleep(80);
    for (Tab terminal : terminals) {
      List<String> lines =
          ((Printer) terminal)
              .printedSince(call.started())
              .lines()
              .filter(line -> !line.isBlank())
              .map(line -> Text.cut(line.stripTrailing(), 200))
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
