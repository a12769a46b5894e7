package dev.sidedesk.page.report;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Check;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Drag;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Find;
import dev.sidedesk.call.operation.Inspect;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.Profile;
import dev.sidedesk.call.operation.Read;
import dev.sidedesk.call.operation.ReadLog;
import dev.sidedesk.call.operation.Select;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.Type;
import dev.sidedesk.call.operation.Upload;
import dev.sidedesk.call.operation.WaitEdit;
import dev.sidedesk.call.operation.Watch;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Viewport;
import dev.sidedesk.page.state.Document;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.LastSeen;
import dev.sidedesk.tab.Tab;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Ends a reply on a page: where it is, what happened there, and its outline or the changes since
 * this agent's last.
 */
public final class PageReport {
  private final Tab tab;
  private final PageState page;
  private final LastSeen<Seen> lastSeen = new LastSeen<>();
  private final AtomicInteger outlines = new AtomicInteger();

  /**
   * What an agent was last told. The outline has its number, and is null if none was made of that
   * document.
   */
  private record Seen(int document, String place, @Nullable Outline outline, int number) {
    static final Seen NOTHING = new Seen(-1, "", null, 0);
  }

  public PageReport(Tab tab, PageState page) {
    this.tab = tab;
    this.page = page;
  }

  public void finish(Interaction interaction, Frames frames, Call call) {
    Reply reply = call.reply();
    Document document = page.document();
    boolean awaitedEdit = interaction.operations().anyMatch(WaitEdit.class::isInstance);
    boolean demanded =
        interaction.snapshot().equals("diff")
            || (interaction.snapshot().isEmpty()
                && (awaitedEdit
                    || interaction
                        .operations()
                        .anyMatch(each -> each instanceof Profile || each instanceof Watch)));
    boolean gaveInput =
        interaction
            .operations()
            .anyMatch(operation ->
                operation instanceof Click
                    || operation instanceof Type
                    || operation instanceof Keys
                    || operation instanceof Select
                    || operation instanceof Drag
                    || operation instanceof Upload);
    // A read, a search or a log stands in for the outline.
    boolean hasOwnText =
        reply.failure() instanceof Failure failure
            ? failure.is(ErrorCode.BUILD_FAILED, ErrorCode.NOT_LOADED, ErrorCode.WRONG_SERVER)
            : interaction
                .operations()
                .anyMatch(operation ->
                    operation instanceof Read
                        || operation instanceof Find
                        || operation instanceof ReadLog
                        || operation instanceof Inspect
                        || (operation instanceof Check && !awaitedEdit && !gaveInput));
    boolean looked =
        reply.failure() == null && interaction.operations().allMatch(Emulate.class::isInstance);
    int count = document.count.get();
    Seen before =
        lastSeen.by(call.caller()).filter(seen -> seen.document() == count).orElse(Seen.NOTHING);

    boolean outlined =
        !interaction.snapshot().equals("none")
            && !reply.fields().has("snapshot")
            && !(hasOwnText && interaction.snapshot().isEmpty());
    int number = outlined ? outlines.incrementAndGet() : before.number();
    Outline outline = outlined ? Outline.numbered(frames, number, before.number()) : null;
    Optional<String> title =
        outline != null
            ? outline.title()
            : frames.ask(frames.top(), "title", Json.object(), String.class).ifKnown();
    title.ifPresent(known -> document.title = known);

    String place =
        tab.id()
            + " "
            + Text.quote(tab.title(), 120)
            + " "
            + Text.cut(tab.detail(), 300)
            + (document.loading ? " (still loading)" : "");
    boolean isNew = count != before.document();
    if (looked || isNew || !place.equals(before.place()))
      reply.say(
          place
              + (isNew
                      && page.traffic().navigation() instanceof Exchange load
                      && load.status() >= 400
                  ? " (HTTP " + load.status() + ")"
                  : ""));
    if (failedAs(ErrorCode.LOAD_FAILED, reply) && !isNew)
      reply.say("The tab still shows the page that it had before.");
    if (interaction
        .operations()
        .anyMatch(operation ->
            operation instanceof SetSize
                || (operation instanceof Emulate emulate && Boolean.TRUE.equals(emulate.mobile()))))
      sayOverflow(frames, reply);
    reply.fields().put("url", tab.detail());
    // The page and its server only repeat a compiler's error.
    if (failedAs(ErrorCode.BUILD_FAILED, reply)) page.log().take();
    else new PageActivity(tab.owner(), page).addTo(call);

    if (outline != null) {
      boolean mayCompare = !looked && !failedAs(ErrorCode.STALE_REF, reply);
      addSnapshot(
          outline,
          interaction.snapshot().equals("diff") || (interaction.snapshot().isEmpty() && mayCompare)
              ? before.outline()
              : null,
          demanded,
          awaitedEdit,
          frames,
          reply);
      if (interaction.operations().anyMatch(Keys.class::isInstance)
          && !reply.fields().path("snapshot").asText().contains("[focused]"))
        outline
            .focus()
            .ifPresent(line ->
                reply.say(
                    "The focus is on " + Text.line(line.replace(" [focused]", ""), 120) + "."));
    }
    lastSeen.put(
        call.caller(),
        new Seen(count, place, outline != null ? outline : before.outline(), number));
  }

  private static boolean failedAs(ErrorCode code, Reply reply) {
    return reply.failure() instanceof Failure failure && failure.is(code);
  }

  private static void sayOverflow(Frames frames, Reply reply) {
    frames
        .ask(frames.top(), "viewport", Json.object(), Viewport.class)
        .ifKnown()
        .map(viewport -> (int) viewport.pageWidth() - frames.engine().size().width())
        .filter(over -> over > 0)
        .ifPresent(over -> reply.say("The page is " + over + " px wider than the viewport."));
  }

  /**
   * Adds the changes since {@code earlier} if the outline is long, or if they are {@code demanded};
   * else the whole.
   */
  private static void addSnapshot(
      Outline outline,
      @Nullable Outline earlier,
      boolean demanded,
      boolean afterEdit,
      Frames frames,
      Reply reply) {
    if (!outline.isReadable()) {
      reply.say(frames.unreadable(frames.top()).getMessage());
      return;
    }
    String whole = outline.text();
    reply.snapshot(
        earlier != null && (demanded || whole.length() > Limits.WHOLE_OUTLINE_CHARACTERS)
            ? outline
                .changesSince(earlier)
                .map(changes ->
                    afterEdit && changes.equals(Outline.UNCHANGED)
                        ? "The outline is the same."
                        : changes)
                .orElse(whole)
            : whole);
    if (outline.isEmpty())
      frames
          .ask(frames.top(), "isPainted", Json.object(), Boolean.class)
          .ifKnown()
          .ifPresent(painted ->
              reply.say(
                  painted
                      ? "The page is painted, but its outline is empty. Take a screenshot, and click by x,y."
                      : "The page is empty."));
  }
}
