package dev.sidedesk.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.operation.Check;
import dev.sidedesk.operation.Click;
import dev.sidedesk.operation.Drag;
import dev.sidedesk.operation.Emulate;
import dev.sidedesk.operation.Find;
import dev.sidedesk.operation.Go;
import dev.sidedesk.operation.Hover;
import dev.sidedesk.operation.Inspect;
import dev.sidedesk.operation.Interaction;
import dev.sidedesk.operation.Keys;
import dev.sidedesk.operation.Mock;
import dev.sidedesk.operation.Navigate;
import dev.sidedesk.operation.Offline;
import dev.sidedesk.operation.PageOperation;
import dev.sidedesk.operation.PursueGoal;
import dev.sidedesk.operation.Read;
import dev.sidedesk.operation.ReadLog;
import dev.sidedesk.operation.Reset;
import dev.sidedesk.operation.Script;
import dev.sidedesk.operation.Scroll;
import dev.sidedesk.operation.Select;
import dev.sidedesk.operation.SetHeaders;
import dev.sidedesk.operation.SetSize;
import dev.sidedesk.operation.StepSettings;
import dev.sidedesk.operation.Type;
import dev.sidedesk.operation.Upload;
import dev.sidedesk.operation.Wait;
import dev.sidedesk.operation.WaitEdit;
import dev.sidedesk.page.check.Checking;
import dev.sidedesk.page.check.Inspecting;
import dev.sidedesk.page.edit.EditWait;
import dev.sidedesk.page.operation.KeyPresses;
import dev.sidedesk.page.operation.Navigation;
import dev.sidedesk.page.operation.PageContext;
import dev.sidedesk.page.operation.Pointer;
import dev.sidedesk.page.operation.Reading;
import dev.sidedesk.page.operation.Scripts;
import dev.sidedesk.page.operation.Scrolling;
import dev.sidedesk.page.operation.Selecting;
import dev.sidedesk.page.operation.Typing;
import dev.sidedesk.page.operation.Uploading;
import dev.sidedesk.page.operation.Waiting;
import dev.sidedesk.page.report.Happenings;
import dev.sidedesk.page.report.LogText;
import dev.sidedesk.page.report.Outline;
import dev.sidedesk.page.report.PageReport;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.KeptPictures;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabDriver;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One call on a page. */
final class PageDriver implements TabDriver {
  private final Tab tab;
  private final Pages pages;
  private final PageState page;
  private final EngineHost host;
  private final PageReport report;
  private final Interaction interaction;
  private final Call call;
  private final long announcementsMark;
  private final EngineMemory memory;
  private final AutoEngine auto;

  PageDriver(
      Tab tab,
      Pages pages,
      PageState page,
      EngineHost host,
      PageReport report,
      Interaction interaction,
      Call call) {
    this.tab = tab;
    this.pages = pages;
    this.page = page;
    this.host = host;
    this.report = report;
    this.interaction = interaction;
    this.call = call;
    announcementsMark = page.announcements().mark();
    memory = pages.memory(tab.project());
    auto = new AutoEngine(host, page, memory, call);
  }

  @Override
  public void begin(StepContext step) {
    auto.begin();
    new EngineChanges(host, page, memory, step).wake();
  }

  @Override
  public void perform(StepContext step) {
    EngineChanges engine = new EngineChanges(host, page, memory, step);
    AtomicReference<@Nullable Waiting> waiting = new AtomicReference<>();
    answeringDialogs(
        step,
        () ->
            unlessClosedItself(() ->
                step.forEach(
                    PageOperation.class,
                    operation ->
                        unlessClosedItself(() -> {
                          // The wait needs to know the page as it was on its final engine, before
                          // any action.
                          if (waiting.get() == null && !(operation instanceof Emulate))
                            step.step()
                                .find(Wait.class)
                                .ifPresent(wait ->
                                    waiting.set(
                                        new Waiting(engine.context(), wait, announcementsMark)));
                          auto.perform(
                              operation, engine, () -> perform(operation, engine, waiting.get()));
                        }))));
    if (page.document().closedItself) step.reply().say(tab.id() + " closed itself.");
  }

  private void perform(PageOperation operation, EngineChanges engine, @Nullable Waiting waiting) {
    PageContext context = engine.context();
    if (!operation.onlyLooks()) context.step().observe(host.began());
    switch (operation) {
      case Emulate _ -> engine.emulate();
      case SetSize size -> engine.resize(size);
      case Offline offline -> engine.setOffline(offline.offline());
      case Mock mock -> {
        new PageStates(host, context).mock(mock);
        tab.project().save();
      }
      case SetHeaders headers -> new PageStates(host, context).setHeaders(headers);
      case Reset _ -> new PageStates(host, context).reset();
      case Navigate navigate -> new Navigation(context).open(navigate);
      case Go go -> new Navigation(context).go(go);
      case WaitEdit edit ->
          new EditWait(context, tab.project())
              .await(edit, report.lastReply(call.caller()), pages.sandbox());
      case Check check -> {
        Checking checking = new Checking(context, pages.sandbox());
        engine.atEachSize(check.sizes(), checking::checkNow);
        checking.report();
      }
      case Inspect inspect -> new Inspecting(context, pages.sandbox()).inspect(inspect);
      case Scroll scroll -> new Scrolling(context).scroll(scroll);
      case Hover hover -> new Pointer(context).hover(hover);
      case Click click -> new Pointer(context).click(click);
      case Drag drag -> new Pointer(context).drag(drag);
      case Type type -> new Typing(context, type).type();
      case Select select -> new Selecting(context).select(select);
      case Upload upload -> new Uploading(context, pages.sandbox()).upload(upload);
      case Keys keys -> new KeyPresses(context).press(keys);
      case Script script -> new Scripts(context).run(script);
      case PursueGoal goal -> context.step().pursue(goal);
      case Wait _ -> requireNonNull(waiting).await(context, auto::interrupts);
      case Read read -> new Reading(context).read(read);
      case Find find -> {
        if (!context.step().step().has(ReadLog.class))
          Outline.find(context.frames(), find.find(), context.step().reply());
      }
      case ReadLog log ->
          new LogText(page, new Stacks(page.network(), tab.project().root()))
              .list(
                  log,
                  context.step().step().find(Find.class).map(Find::find).orElse(""),
                  context.step().reply());
    }
  }

  /** A page that closes itself is the effect of an action, not its failure. */
  private void unlessClosedItself(Runnable work) {
    try {
      work.run();
    } catch (Failure failure) {
      if (!page.document().closedItself || !failure.is(ErrorCode.NO_TAB))
        throw failure.withMessage(page.network().shown(failure.getMessage()));
    }
  }

  private void answeringDialogs(StepContext step, Runnable work) {
    StepSettings settings = step.step().settings();
    if (step.call().dialogRule() instanceof Predicate<String> accepts) {
      page.dialogs()
          .during(
              (kind, message, suggestion) ->
                  kind.equals("alert") || accepts.test(message) ? suggestion : null,
              work);
    } else if (settings.acceptsDialogs()) {
      page.dialogs()
          .during(
              (_, _, suggestion) -> requireNonNullElse(settings.dialogText(), suggestion), work);
    } else if ("dismiss".equals(settings.dialog())) {
      page.dialogs().during((_, _, _) -> null, work);
    } else {
      work.run();
    }
  }

  @Override
  public void finish() {
    auto.finish();
    call.reply().fields().put("engine", host.settings().kind().wire());
    PageStates.sayMocked(page, call);
    if (page.document().closedItself
        || host.live().isEmpty()
        || PageTab.hasNothingToShow(page, call)) return;
    report.finish(interaction, host.frames().seenBy(call.caller()), call);
    host.reserveRefs();
    host.frames().engine().shareCookies();
    page.network().flush();
  }

  @Override
  public void screenshot(Action.Screenshot options, KeptPictures kept, StepContext step) {
    begin(step);
    PageStates.sayMocked(page, call);
    new PageScreenshots(pages.pictures(), host.frames().seenBy(call.caller()))
        .take(options, kept, host.settings().kind() == EngineKind.WEBVIEW, step);
    host.reserveRefs();
    auto.finish();
    call.reply().fields().put("engine", host.settings().kind().wire());
    new Happenings(tab.project(), page).addTo(call);
  }
}
