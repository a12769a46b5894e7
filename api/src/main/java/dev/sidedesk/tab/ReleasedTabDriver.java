package dev.sidedesk.tab;

import dev.sidedesk.operation.Interaction;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Actions;

/**
 * Drives a tab that implements the released methods of {@link Tab}, and has no driver of its own.
 */
@SuppressWarnings("deprecation")
record ReleasedTabDriver(Tab tab, Interaction interaction, Call call) implements TabDriver {
  @Override
  public void begin(StepContext context) {
    call.setWhole(Actions.step(interaction.source()));
    tab.begin(call);
  }

  @Override
  public void perform(StepContext context) {
    int number = context.step().number();
    tab.perform(number == 0 ? call.whole() : call.whole().steps().get(number - 1), call);
  }

  @Override
  public void finish() {
    tab.finish(call);
  }

  @Override
  public void screenshot(Action.Screenshot options, KeptPictures kept, StepContext context) {
    tab.screenshot(options, call);
  }
}
