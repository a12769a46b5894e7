package dev.sidedesk.desk.route;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.StepScope;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.ScreenshotRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.PursueGoal;
import dev.sidedesk.call.operation.Step;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.KeptPictures;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabDriver;
import dev.sidedesk.workflow.goal.Goal;

/** Runs a call's steps in a tab that it has reached, for the socket, goals and the window alike. */
final class StepRunner {
  private final Owner owner;
  private final Tab tab;
  private final Interaction interaction;
  private final Call call;
  private final TabDriver driver;

  StepRunner(Owner owner, Tab tab, Interaction interaction, Call call) {
    interaction.checkKind(tab.kind());
    this.owner = owner;
    this.tab = tab;
    this.interaction = interaction;
    this.call = call;
    driver = tab.drive(interaction, call);
  }

  void run() {
    tab.countCall(1);
    try {
      StepResults results = new StepResults(interaction);
      call.attempt(() -> {
        driver.begin(new StepContext(tab, interaction.own(), call));
        call.liftTimeLimit();
        runSteps(results);
      });
      results.addTo(call.reply());
      boolean mayLook =
          !call.reply()
              .failedWith(
                  ErrorCode.PAUSED, ErrorCode.STOPPED, ErrorCode.CANCELLED, ErrorCode.STOPPING);
      // Once time is up, the report gets only a last attempt at each of its questions.
      boolean late = call.reply().failedWith(ErrorCode.TIMEOUT);
      if (!tab.isClosed() && mayLook && !call.caller().person())
        StepScope.run(() -> late ? call.deadline().renewed(0) : call.deadline(), driver::finish);
    } finally {
      tab.countCall(-1);
    }
  }

  private void runSteps(StepResults results) {
    long queued = call.slot().queuedNanos();
    for (Step step : interaction.toRun()) {
      Call part = call.part();
      results.add(step, part.reply());
      try {
        perform(step, part, queued);
      } catch (Failure failure) {
        throw step.number() == 0 ? failure : placed(failure, step.number());
      }
      queued = 0;
    }
  }

  /** Carries out one step. Its results go in the part's reply, also when it throws. */
  void perform(Step step, Call part, long spentNanos) {
    part.deadline().check();
    StepScope.run(
        part::deadline,
        () -> driver.perform(new StepContext(tab, step, part, spentNanos, this::pursue)));
  }

  private Failure placed(Failure failure, int number) {
    int left = interaction.steps().size() - number;
    call.reply().fields().put("failed_step", number);
    return failure.within(
        "Step "
            + number
            + " of "
            + interaction.steps().size()
            + " failed"
            + (left == 0 ? "" : ", so " + Text.count(left, "later step") + " did not run"));
  }

  private void pursue(PursueGoal goal, StepContext context) {
    new Goal(
            goal.goal(),
            goal.values(),
            tab,
            new GoalRoute(owner, tab, goal.goal(), this, context.call()),
            context.call())
        .pursue(context.deadline());
  }

  void screenshot(ScreenshotRequest request) {
    driver.screenshot(
        request, new KeptPictures(request, owner), new StepContext(tab, interaction.own(), call));
  }
}
