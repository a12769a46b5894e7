package dev.sidedesk.terminal;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.ScreenshotRequest;
import dev.sidedesk.call.operation.Find;
import dev.sidedesk.call.operation.Input;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.PursueGoal;
import dev.sidedesk.call.operation.Read;
import dev.sidedesk.call.operation.Run;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.TerminalOperation;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.KeptPictures;
import dev.sidedesk.tab.LastSeen;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.TabDriver;
import dev.sidedesk.terminal.keeper.Pty;
import dev.sidedesk.terminal.screen.Emulator;
import java.util.List;
import java.util.regex.MatchResult;

/** Carries out one call on a terminal. */
final class TerminalDriver implements TabDriver {
  private final String id;
  private final TerminalSession session;
  private final TerminalInput input;
  private final LastSeen<Long> offsets;
  private final Interaction interaction;
  private final Call call;

  /** The transcript's offset up to which this agent has been told. */
  private final long seen;

  private final int faultsBefore;
  private boolean hasOwnText;

  TerminalDriver(
      String id,
      TerminalSession session,
      boolean marksPrompts,
      long seen,
      LastSeen<Long> offsets,
      Interaction interaction,
      Call call) {
    this.id = id;
    this.session = session;
    this.input = new TerminalInput(session, marksPrompts);
    this.offsets = offsets;
    this.interaction = interaction;
    this.call = call;
    this.seen = seen;
    faultsBefore = session.locked(Emulator::faults);
  }

  @Override
  public void begin(StepContext context) {
    // A terminal is always ready, or has exited.
  }

  @Override
  public void perform(StepContext context) {
    context.forEach(
        TerminalOperation.class,
        operation -> perform(operation, context).forEach(new TerminalResults(context)::write));
  }

  private List<TerminalResult> perform(TerminalOperation operation, StepContext context) {
    List<TerminalResult> results =
        switch (operation) {
          case SetSize size -> resize(TerminalTab.checked(size.size()), context.call());
          case Input text -> List.of(input.type(text, context));
          case Run run -> input.run(run, context);
          case Keys keys -> List.of(input.press(keys, context));
          case PursueGoal goal -> {
            context.pursue(goal);
            yield List.of();
          }
          case Wait wait -> await(wait, context);
          case Read read -> List.of(read(read));
          case Find find -> List.of(scrollback().find(find.find()));
        };
    hasOwnText |= operation instanceof Read || operation instanceof Find;
    return results;
  }

  private List<TerminalResult> await(Wait wait, StepContext context) {
    // A run waits by itself, since it also stops at its command's end.
    if (context.step().has(Run.class) && context.step().waitAfterActions().isPresent())
      return List.of();
    List<TerminalResult> results =
        OutputWait.all(
            wait,
            session,
            input.echo().orElse(Echo.none(seen, session.lastTyped())),
            session::hasEnded,
            context.call());
    // The rest of the line that matched, and the next prompt, are usually a moment behind.
    session.finishLine(context.call());
    return results;
  }

  private TerminalResult read(Read read) {
    if (read.target() != null)
      throw new Failure(
          ErrorCode.WRONG_KIND, "A terminal has no targets. Use \"read\": true, or \"find\".");
    return scrollback().read(read.offset());
  }

  private Scrollback scrollback() {
    return session.locked(emulator -> new Scrollback(emulator.screen()));
  }

  private List<TerminalResult> resize(Size size, Call step) {
    session.fixSize();
    if (size.equals(session.size())) return List.of();
    long before = session.printed();
    session.pty().resize(size);
    if (!session.changed().await(step.deadline().inner(3), () -> size.equals(session.size())))
      throw new Failure(ErrorCode.NO_EFFECT, id + " did not take the size " + size + ".");
    session.settle(step, before, 30, 0.15);
    return List.of(new TerminalResult.Resized(size));
  }

  @Override
  public void finish() {
    Reply reply = call.reply();
    Integer code = session.exitCode();
    String printed = session.locked(emulator -> emulator.transcript().since(seen));
    offsets.put(call.caller(), session.printed());
    List<String> addresses =
        Links.ADDRESS
            .matcher(printed)
            .results()
            .map(MatchResult::group)
            .distinct()
            .filter(
                address -> session.lastTyped().stream().noneMatch(typed -> typed.contains(address)))
            .limit(8)
            .toList();
    if (!addresses.isEmpty())
      reply
          .say("It printed: " + String.join(" ", addresses))
          .fields()
          .set("urls", Json.array(addresses));
    if (code != null && code == Pty.LOST)
      reply.say("The program was lost: the process that held it died.");
    else if (code != null)
      reply.say("The program exited with code " + code + ".").fields().put("exit_code", code);
    if (session.locked(Emulator::faults) > faultsBefore)
      reply.add(
          Reply.Section.DESK,
          "Some output could not be emulated, so the screen may be wrong. The desk's log has the details.");
    if (interaction.snapshot().equals("none") || reply.fields().has("snapshot")) return;
    String screen = session.locked(Emulator::frame).text();
    boolean asks = reply.failedWith(ErrorCode.NEEDS_INPUT);
    // Outside a full-screen program the output is on the screen already.
    if (asks
        && !session.locked(emulator -> emulator.screen().isAlternate())
        && !reply.fields().path("output").asText().isEmpty()) asks = false;
    if (!asks
        && (hasOwnText || reply.fields().has("output"))
        && !interaction.snapshot().equals("full")) reply.fields().put("snapshot", screen);
    else if (screen.isEmpty()) reply.say("The screen of " + id + " is empty.").snapshot(screen);
    else reply.snapshot(screen);
  }

  @Override
  public void screenshot(ScreenshotRequest options, KeptPictures kept, StepContext context) {
    if (kept.isAsked())
      throw new Failure(
          ErrorCode.WRONG_KIND,
          "A terminal answers with text, so it has no picture to keep, compare or write.");
    call.reply().say(id + " is a terminal, so this is its screen as text.");
    finish();
  }
}
