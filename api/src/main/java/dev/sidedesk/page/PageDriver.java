package dev.sidedesk.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.call.ScreenshotRequest;
import dev.sidedesk.call.operation.Check;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Drag;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Find;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Hover;
import dev.sidedesk.call.operation.Inspect;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.Offline;
import dev.sidedesk.call.operation.PageOperation;
import dev.sidedesk.call.operation.PursueGoal;
import dev.sidedesk.call.operation.Read;
import dev.sidedesk.call.operation.ReadLog;
import dev.sidedesk.call.operation.Reset;
import dev.sidedesk.call.operation.Script;
import dev.sidedesk.call.operation.Scroll;
import dev.sidedesk.call.operation.Select;
import dev.sidedesk.call.operation.SetHeaders;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.call.operation.Type;
import dev.sidedesk.call.operation.Upload;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.call.operation.WaitEdit;
import dev.sidedesk.page.check.Checking;
import dev.sidedesk.page.check.Inspecting;
import dev.sidedesk.page.edit.EditWait;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.engine.SeparateStorage;
import dev.sidedesk.page.handler.KeyPresses;
import dev.sidedesk.page.handler.Navigation;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.handler.Pointer;
import dev.sidedesk.page.handler.Reading;
import dev.sidedesk.page.handler.Scripts;
import dev.sidedesk.page.handler.Scrolling;
import dev.sidedesk.page.handler.Selecting;
import dev.sidedesk.page.handler.Typing;
import dev.sidedesk.page.handler.Uploading;
import dev.sidedesk.page.handler.Waiting;
import dev.sidedesk.page.host.EngineHost;
import dev.sidedesk.page.host.EngineMemory;
import dev.sidedesk.page.report.LogText;
import dev.sidedesk.page.report.Outline;
import dev.sidedesk.page.report.PageActivity;
import dev.sidedesk.page.report.PageReport;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.state.PageState;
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
    memory = pages.memory(tab.owner());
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
        tab.owner().save();
      }
      case SetHeaders headers -> new PageStates(host, context).setHeaders(headers);
      case Reset _ -> new PageStates(host, context).reset();
      case Navigate navigate -> new Navigation(context).open(navigate);
      case Go go -> new Navigation(context).go(go);
      case WaitEdit edit ->
          new EditWait(context, tab.owner())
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
          new LogText(page, new Stacks(page.network(), tab.owner().root()))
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
    host.frames()
        .engine()
        .capability(SeparateStorage.class)
        .ifPresent(SeparateStorage::syncCookies);
    page.network().flush();
  }

  @Override
  public void screenshot(ScreenshotRequest options, KeptPictures kept, StepContext step) {
    begin(step);
    PageStates.sayMocked(page, call);
    new PageScreenshots(pages.pictures(), host.frames().seenBy(call.caller()))
        .take(options, kept, host.settings().kind() == EngineKind.WEBVIEW, step);
    host.reserveRefs();
    auto.finish();
    call.reply().fields().put("engine", host.settings().kind().wire());
    new PageActivity(tab.owner(), page).addTo(call);
  }
}
