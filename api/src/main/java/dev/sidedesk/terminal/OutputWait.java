package dev.sidedesk.terminal;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Matching;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.tab.Call;
import dev.sidedesk.terminal.screen.Emulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One wait in a terminal. It sees each piece of output as it comes, and the screen for programs
 * that draw in place.
 */
final class OutputWait {
  private final TerminalSession session;
  private final Echo echo;
  private final String wanted;
  private final ToIntFunction<String> matches;
  private final boolean squeezes;
  private final int overlap;
  private final int onScreenBefore;
  private long scanned;
  private boolean fromStart = true;
  private volatile boolean found;

  private OutputWait(
      TerminalSession session,
      Echo echo,
      String wanted,
      boolean squeezes,
      ToIntFunction<String> matches) {
    this.session = session;
    this.echo = echo;
    this.wanted = wanted;
    this.squeezes = squeezes;
    this.matches = matches;
    this.overlap =
        4096 + 4 * wanted.length() + 8 * echo.typed().stream().mapToInt(String::length).sum();
    this.scanned = echo.from();
    this.onScreenBefore = echo.screen() == null ? 0 : onScreen(echo.screen());
  }

  /** Carries out a step's waits. They give up early once {@code over} holds. */
  static List<TerminalResult> all(
      Wait step, TerminalSession session, Echo echo, BooleanSupplier over, Call call) {
    return call.whileWaiting(() -> {
      List<TerminalResult> results = new ArrayList<>();
      for (String text :
          Stream.of(step.waitFor(), step.waitUrl()).filter(Objects::nonNull).toList()) {
        String part = Text.squeeze(text);
        results.add(
            new OutputWait(
                    session, echo, text, true, printed -> occurrences(Text.squeeze(printed), part))
                .await(call.deadline(), over));
      }
      if (step.waitMatch() instanceof Pattern pattern)
        results.add(
            new OutputWait(
                    session,
                    echo,
                    pattern.pattern(),
                    false,
                    printed -> Matching.count(pattern, printed))
                .await(call.deadline(), over));
      if (step.waitGone() instanceof String gone)
        results.add(awaitGone(gone, session, echo, over, call));
      return results;
    });
  }

  private static TerminalResult awaitGone(
      String gone, TerminalSession session, Echo echo, BooleanSupplier over, Call call) {
    if (echo.screen() != null) session.settle(call, echo.from(), 30, 0.3);
    BooleanSupplier isGone =
        () ->
            !echo.stripAll(session.locked(Emulator::frame).paragraphs())
                .contains(Text.squeeze(gone));
    session.changed().await(call.deadline(), () -> over.getAsBoolean() || isGone.getAsBoolean());
    if (!isGone.getAsBoolean())
      throw unmet(over, Text.quote(gone, 200) + " is still on the screen", call.deadline());
    return new TerminalResult.Gone(gone);
  }

  private static int occurrences(String text, String part) {
    int count = 0;
    for (int at = text.indexOf(part);
        at >= 0;
        at = text.indexOf(part, at + Math.max(1, part.length()))) {
      if (++count > 10_000) break;
    }
    return count;
  }

  private int onScreen(String screen) {
    if (echo.screen() == null) return matches.applyAsInt(echo.strip(screen, false));
    if (squeezes) return matches.applyAsInt(echo.stripAll(screen));
    return matches.applyAsInt(
        String.join(
            "\n",
            screen
                .lines()
                .filter(line -> echo.typed().stream().noneMatch(Text.squeeze(line)::contains))
                .toList()));
  }

  private void scan(Emulator emulator) {
    if (found) return;
    String printed = emulator.transcript().between(scanned, emulator.shownEnd());
    String text = echo.strip(printed, fromStart);
    found = matches.applyAsInt(text) > 0;
    if (printed.length() > 2 * overlap) {
      int cut = printed.lastIndexOf('\n', printed.length() - overlap);
      scanned =
          emulator.shownEnd() - printed.length() + (cut > 0 ? cut + 1 : printed.length() - overlap);
      fromStart = false;
    }
  }

  /**
   * Whether the screen has it anew. While the echo is still being drawn, a part of it must not
   * count.
   */
  private boolean isOnScreen() {
    String screen =
        session.locked(emulator -> {
          boolean echoing =
              echo.screen() != null
                  && !echo.typed().isEmpty()
                  && !emulator.screen().isAlternate()
                  && !emulator.transcript().since(echo.from()).contains("\n");
          return echoing ? "" : emulator.frame().paragraphs();
        });
    return onScreen(
            echo.screen() == null || screen.isEmpty()
                ? screen
                : echo.strip(screen.stripTrailing(), false))
        > onScreenBefore;
  }

  private TerminalResult await(Deadline deadline, BooleanSupplier over) {
    boolean wasOnScreen = echo.screen() == null && isOnScreen();
    AtomicReference<@Nullable Failure> trouble = new AtomicReference<>();
    Runnable scanner =
        () ->
            session.change(emulator -> {
              try {
                if (trouble.get() == null) scan(emulator);
              } catch (Failure tooSlow) {
                trouble.set(tooSlow);
              }
            });
    session.change(_ -> {
      session.scanners().add(scanner);
      scanner.run();
    });
    try {
      session
          .changed()
          .await(
              deadline,
              () -> found || trouble.get() != null || over.getAsBoolean() || isOnScreen());
    } finally {
      session.change(_ -> {
        scanner.run();
        session.scanners().remove(scanner);
      });
    }
    Failure failure = trouble.get();
    if (failure != null) throw failure;
    if (!found && !isOnScreen())
      throw unmet(
          over,
          TerminalResults.quoted(wanted, !squeezes)
              + " was not printed"
              + (echo.screen() == null ? "" : " after the input"),
          deadline);
    return new TerminalResult.Saw(
        wanted, !squeezes, !found && echo.screen() == null && wasOnScreen);
  }

  private static Failure unmet(BooleanSupplier over, String what, Deadline deadline) {
    if (over.getAsBoolean())
      return new Failure(ErrorCode.EXITED, what + ", and the program has ended.");
    return new Failure(
        ErrorCode.TIMEOUT,
        what
            + " within "
            + deadline
            + ". The program still runs; wait again, or give a longer \"timeout\".");
  }
}
