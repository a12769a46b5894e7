package dev.sidedesk.page.handler;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Matching;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.Step;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.page.script.Views;
import dev.sidedesk.page.state.Announcements;
import dev.sidedesk.page.state.Document;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.Phrase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step's waits. It is made before the step acts, so that it can tell what was there all along.
 */
public final class Waiting {
  private PageContext context;
  private BooleanSupplier interrupted = () -> false;
  private final Wait wait;
  private final Document document;
  private final Announcements announcements;
  private final long callsMark;
  private final long stepsMark;
  private final int documentBefore;
  private final @Nullable PageText before;

  /** The page when it last held the text that must go. */
  private @Nullable PageText lastWithText;

  /** The text as it was last read. */
  private String seen = "";

  /** {@code callsMark} is where the announcements stood when the call began. */
  public Waiting(PageContext context, Wait wait, long callsMark) {
    this.context = context;
    this.wait = wait;
    this.callsMark = callsMark;
    document = context.page().document();
    announcements = context.page().announcements();
    stepsMark = announcements.mark();
    documentBefore = document.count.get();
    Step step = context.step().step();
    boolean actsInPlace =
        !step.onlyLooks()
            && !step.has(Navigate.class)
            && !step.has(Go.class)
            && step.waitAfterActions().isPresent();
    before =
        actsInPlace && (wait.waitFor() != null || wait.waitGone() != null)
            ? PageText.of(context.frames())
            : null;
  }

  /**
   * Waits on the tab's present engine. It gives up as {@code wrong_engine} once {@code
   * needsOtherEngine} holds.
   */
  public List<PageResult> await(PageContext present, BooleanSupplier needsOtherEngine) {
    context = present;
    interrupted = needsOtherEngine;
    Deadline deadline = context.step().deadline();
    List<PageResult> results = new ArrayList<>();
    if (wait.waitUrl() instanceof String part)
      until(
          deadline,
          () -> "The address did not come to contain " + Text.quote(part, 200),
          () ->
              !document.loading
                  && (Text.contains(document.url, part)
                      || Text.contains(context.page().shownAddress(), part)));
    if (wait.waitFor() instanceof String part) {
      until(
          deadline,
          () -> Text.quote(part, 200) + " did not appear",
          () -> texts().anyMatch(text -> Text.contains(text, part)));
      boolean old = isOld(part);
      Phrase phrase = Phrase.partOf(seen, part);
      // A flow and its exported test look at the text alone, not at names or at what styles add.
      if (!old && phrase.isIn(seen))
        context.step().observeLate(new Effect.Awaited(phrase.text(), false, Instant.now()));
      results.add(new PageResult.Saw(part, false, old));
    }
    if (wait.waitMatch() instanceof Pattern pattern) {
      until(
          deadline,
          () -> "Nothing matched " + Text.quote(pattern.pattern(), 200),
          () -> texts().anyMatch(text -> Matching.count(pattern, text) > 0));
      results.add(new PageResult.Saw(pattern.pattern(), true, false));
    }
    if (wait.waitGone() instanceof String part) {
      if (before != null && before.count(part) > 0) lastWithText = before;
      until(deadline, () -> whyNotGone(part), () -> isGone(part));
      context.step().observeLate(new Effect.Awaited(part, true, Instant.now()));
      results.add(new PageResult.Gone(part));
    }
    if (!context.step().caller().person())
      Views.recorded(context.frames(), context.page().shownAddress())
          .ifPresent(view ->
              context
                  .step()
                  .observeLate(new Effect.Seen(Effect.Moment.AWAITED, view, Instant.now())));
    return results;
  }

  private void until(Deadline deadline, Supplier<String> unmet, BooleanSupplier condition) {
    if (!context
        .call()
        .whileWaiting(() ->
            document.changed.poll(
                deadline, 30, () -> interrupted.getAsBoolean() || condition.getAsBoolean())))
      throw new Failure(ErrorCode.TIMEOUT, unmet.get() + " within " + deadline + ".");
    if (interrupted.getAsBoolean())
      throw new Failure(ErrorCode.WRONG_ENGINE, "The page needs the other engine.");
  }

  /** The page's spellings, and what it has announced during the call. */
  private Stream<String> texts() {
    PageText now = PageText.of(context.frames());
    seen = now.text() + "\n" + announcements.since(callsMark);
    return Stream.of(seen, now.drawn(), now.names())
        .filter(text -> text.equals(seen) || !text.isBlank());
  }

  /** Whether the text was there before the step acted, and has not come anew. */
  private boolean isOld(String part) {
    return before != null
        && (before.count(part) > 0 || Text.contains(announcements.since(callsMark), part))
        && documentBefore == document.count.get()
        && PageText.of(context.frames()).count(part) <= before.count(part)
        && !Text.contains(announcements.since(stepsMark), part);
  }

  /** A frame that cannot be read may hold the text, unless that was seen to leave one that can. */
  private boolean isGone(String part) {
    if (document.loading) return false;
    PageText now = PageText.of(context.frames());
    boolean present = now.count(part) > 0;
    if (present) lastWithText = now;
    return !present
        && !document.loading
        && now.unreadable() <= (lastWithText == null ? 0 : lastWithText.unreadable());
  }

  private String whyNotGone(String part) {
    PageText now = PageText.of(context.frames());
    return Text.quote(part, 200)
        + (now.count(part) > 0 || now.unreadable() == 0
            ? " did not go"
            : " may be in a frame that cannot be read (see the outline, or take a screenshot), so it was not seen to go");
  }
}
