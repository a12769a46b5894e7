package dev.sidedesk.page;

import static java.util.Objects.requireNonNull;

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
import dev.sidedesk.call.operation.Profile;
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
import dev.sidedesk.call.operation.Watch;
import dev.sidedesk.page.check.Checking;
import dev.sidedesk.page.check.Inspecting;
import dev.sidedesk.page.edit.EditWait;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.engine.SeparateStorage;
import dev.sidedesk.page.handler.ActionSettler;
import dev.sidedesk.page.handler.KeyPresses;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.handler.PageResult;
import dev.sidedesk.page.handler.PageResults;
import dev.sidedesk.page.handler.Pointer;
import dev.sidedesk.page.handler.Reading;
import dev.sidedesk.page.handler.Scripts;
import dev.sidedesk.page.handler.Scrolling;
import dev.sidedesk.page.handler.Selecting;
import dev.sidedesk.page.handler.Typing;
import dev.sidedesk.page.handler.Uploading;
import dev.sidedesk.page.handler.Waiting;
import dev.sidedesk.page.host.EngineHost;
import dev.sidedesk.page.report.LogText;
import dev.sidedesk.page.report.Outline;
import dev.sidedesk.page.report.PageActivity;
import dev.sidedesk.page.report.PageReport;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.state.DialogPolicy;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.page.storage.StorageCarrier;
import dev.sidedesk.page.watch.Profiling;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.KeptPictures;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.TabDriver;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One call on a page. */
final class PageDriver implements TabDriver {
  private final PageTab tab;
  private final Pages pages;
  private final PageState page;
  private final EngineHost host;
  private final PageReport report;
  private final Interaction interaction;
  private final Call call;
  private final long announcementsMark;
  private final StorageCarrier carrier;
  private final AutoEngine auto;

  /** The present step's wait, from before its first action. */
  private @Nullable Waiting waiting;

  private boolean stepped;

  /** The present step's measurement, if it asks for one. */
  private @Nullable Profiling profiling;

  PageDriver(
      PageTab tab,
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
    carrier = pages.carrier(tab.owner(), page.network());
    auto = new AutoEngine(host, page, call);
  }

  @Override
  public void begin(StepContext step) {

    new EngineChanges(host, page, carrier, step).wake();
  }

  @Override
  public void perform(StepContext step) {
    EngineChanges engine = new EngineChanges(host, page, carrier, step);
    Optional<DialogPolicy.Rule> dialogs = dialogRule(step);
    waiting = null;
    dialogs.ifPresent(page.dialogs()::apply);
    Runnable release = page.traffic().loader().obey(step::deadline);
    try {
      if (!step.step().onlyLooks()) tab.coverage().awaitTaken(step.deadline());
      tab.watches().keepUp(host.scripts());
      step.forEach(PageOperation.class, operation -> perform(operation, engine));
    } catch (Failure failure) {
      // A page that closes itself is the effect of an action, not its failure.
      if (!page.document().closedItself || !failure.is(ErrorCode.NO_TAB)) throw failure;
    } finally {
      release.run();
      if (profiling instanceof Profiling measured) {
        profiling = null;
        measured.report(engine.context(), host.scripts().tools());
      }
      dialogs.ifPresent(page.dialogs()::lift);
    }
    // A replay's tab may be closed as soon as its step is over.
    if (!step.step().onlyLooks() && !tab.id().equals(PageTab.HIDDEN)) {
      if (tab.isPassing()) tab.coverage().takeNow();
      else stepped = true;
    }
    if (page.document().closedItself) step.reply().say(tab.id() + " closed itself.");
  }

  private void perform(PageOperation operation, EngineChanges engine) {
    try {
      // The wait must know the page as it was on its final engine, before any action.
      if (waiting == null
          && !(operation instanceof Emulate)
          && engine.step().step().find(Wait.class).orElse(null) instanceof Wait wait)
        waiting = new Waiting(engine.context(), wait, announcementsMark);
      auto.perform(operation, engine, () -> handle(operation, engine));
    } catch (Failure failure) {
      if (!page.document().closedItself || !failure.is(ErrorCode.NO_TAB))
        throw failure.withMessage(page.network().shown(failure.getMessage()));
    }
  }

  private void handle(PageOperation operation, EngineChanges engine) {
    PageContext context = engine.context();
    StepContext step = context.step();
    PageResults results = new PageResults(step);
    if (!operation.onlyLooks()) step.observe(host.began());
    switch (operation) {
      case Emulate _ -> engine.emulate();
      case SetSize size -> results.write(engine.resize(size));
      case Offline offline -> results.write(engine.setOffline(offline.offline()));
      case Mock mock -> results.write(new PageStates(host, context).mock(mock));
      case SetHeaders headers -> results.write(new PageStates(host, context).setHeaders(headers));
      case Reset _ -> results.write(new PageStates(host, context).reset());
      case Watch watch -> tab.watches().set(watch, host.scripts(), step);
      case Profile _ -> {
        tab.coverage().takeNow();
        host.scripts().dropOptimizedCode();
        profiling = new Profiling(context, host.scripts().tools());
      }
      case Navigate navigate -> results.write(engine.open(navigate));
      case Go go -> results.write(engine.go(go));
      case WaitEdit edit ->
          new EditWait(
                  context,
                  new EditWait.Sources(
                      tab.owner(),
                      tab.project().tree(),
                      tab.project().probes(),
                      host.scripts(),
                      pages.sandbox()))
              .await(edit);
      case Check check -> {
        Checking checking = new Checking(context, pages.sandbox(), check.sizes().size());
        engine.atEachSize(check.sizes(), checking::checkNow);
        checking.report();
      }
      case Inspect inspect ->
          results.write(
              new Inspecting(context, pages.sandbox(), tab.owner().fileFilter()::json)
                  .inspect(inspect));
      case Scroll scroll -> results.write(new Scrolling(context).scroll(scroll));
      case Hover hover -> act(context, _ -> new Pointer(context).hover(hover));
      case Click click -> {
        Pointer pointer = new Pointer(context);
        pointer
            .stateAfter(act(context, settler -> pointer.click(click, settler)))
            .ifPresent(results::write);
      }
      case Drag drag -> act(context, _ -> new Pointer(context).drag(drag));
      case Type type -> results.write(new Typing(context, type).type());
      case Select select -> results.write(new Selecting(context).select(select));
      case Upload upload -> results.write(new Uploading(context, pages.sandbox()).upload(upload));
      case Keys keys -> act(context, settler -> new KeyPresses(context).press(keys, settler));
      case Script script -> act(context, _ -> new Scripts(context).run(script));
      case PursueGoal goal -> step.pursue(goal);
      case Wait _ ->
          requireNonNull(waiting).await(context, auto::interrupts).forEach(results::write);
      case Read read -> results.write(new Reading(context).read(read));
      case Find find -> {
        if (!step.step().has(ReadLog.class))
          Outline.find(context.frames(), find.find(), step.reply());
      }
      case ReadLog log ->
          results.write(
              new PageResult.Listed(
                  new LogText(page, new Stacks(page.traffic(), tab.owner().root()))
                      .list(log, step.step().find(Find.class).map(Find::find).orElse(""))));
    }
  }

  /** Reports an action before waiting for its effect, since it was done even if that fails. */
  private static ActionSettler act(
      PageContext context, Function<ActionSettler, PageResult> action) {
    ActionSettler settler = context.beginAction();
    new PageResults(context.step()).write(action.apply(settler));
    settler.await();
    return settler;
  }

  /** How a step wants dialogs answered; empty leaves them to the default. */
  private Optional<DialogPolicy.Rule> dialogRule(StepContext step) {
    StepSettings settings = step.step().settings();
    if (step.call().dialogRule() instanceof Predicate<String> accepts)
      return Optional.of((kind, message, suggestion) ->
          kind.equals("alert") || accepts.test(message) ? suggestion : null);
    String answer =
        settings.dialogText() instanceof String text
            ? step.revealInFlow(text, page.document().url)
            : null;
    if (settings.acceptsDialogs())
      return Optional.of((_, _, suggestion) -> answer == null ? suggestion : answer);
    return settings.dialog() == null ? Optional.empty() : Optional.of((_, _, _) -> null);
  }

  @Override
  public void finish() {
    auto.finish();
    call.reply().fields().put("engine", host.settings().kind().wire());
    PageStates.sayMocked(page, call);
    if (page.document().closedItself
        || host.live().isEmpty()
        || PageTab.hasNothingToShow(page, call)) return;
    tab.watches().report(host.frames(), call.reply());
    report.finish(interaction, host.frames().seenBy(call.caller()), call);
    host.reserveRefs();
    host.frames()
        .engine()
        .capability(SeparateStorage.class)
        .ifPresent(SeparateStorage::syncCookies);
    page.network().flush();
    if (stepped) tab.coverage().takeSoon(() -> {});
  }

  @Override
  public void screenshot(ScreenshotRequest options, KeptPictures kept, StepContext step) {
    begin(step);
    PageStates.sayMocked(page, call);
    new PageScreenshots(pages.pictures(), host.frames().seenBy(call.caller()), page.traffic())
        .take(options, kept, host.settings().kind() == EngineKind.WEBVIEW, step);
    host.reserveRefs();
    auto.finish();
    call.reply().fields().put("engine", host.settings().kind().wire());
    new PageActivity(tab.owner(), page).addTo(call);
  }
}
