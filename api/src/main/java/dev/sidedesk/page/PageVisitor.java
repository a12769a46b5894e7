package dev.sidedesk.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.StepScope;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.call.operation.Check;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.Operation;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.call.operation.WaitEdit;
import dev.sidedesk.page.code.Original;
import dev.sidedesk.page.edit.StoppedServer;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.handler.PageText;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Viewport;
import dev.sidedesk.page.visit.KnownPages;
import dev.sidedesk.page.visit.PageLook;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.TabDriver;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Loads pages afresh in a tab that is in no list, and looks at them. A page's writes are held back,
 * since nobody asked for them.
 */
public final class PageVisitor implements AutoCloseable {
  private static final double LOAD_SECONDS = 30;
  private static final int TALLEST = 2400;

  /** A write that never ends gives the page no error to show. */
  private static final Mock NO_WRITES =
      new Mock(
          Json.array(
              List.of("POST", "PUT", "PATCH", "DELETE"),
              method ->
                  Json.object()
                      .put("url", "*")
                      .put("method", method)
                      .put("delay", 600)
                      .put("fail", true)));

  /** What the page shows once it is still. {@code moving} are in the document's coordinates. */
  private record Still(String markup, List<String> styles, List<Box> moving, List<Box> passing) {}

  private final Pages pages;
  private final ProjectPages project;
  private final Call call;
  private final Caller unrecorded;
  private final Set<KnownPages.Page> retried = new HashSet<>();
  private @Nullable PageTab tab;

  PageVisitor(Pages pages, ProjectPages project, Call call) {
    this.pages = pages;
    this.project = project;
    this.call = call;
    Caller own = call.caller();
    // The record of steps leaves out the calls of the person.
    unrecorded = new Caller(own.owner(), own.root(), own.root(), own.agent(), own.env(), true);
  }

  private PageTab tab() {
    return requireNonNull(tab);
  }

  /** Carries out one step, and gives its reply, which has its failure. */
  private Reply step(double seconds, Operation... operations) {
    Interaction interaction =
        Interaction.of(StepSettings.DEFAULT.withoutSnapshot().withTimeout(seconds), operations);
    Call part = call.nested(unrecorded, null);
    part.attempt(() ->
        StepScope.run(
            part::deadline,
            () -> {
              TabDriver driver = tab().drive(interaction, part);
              StepContext context = new StepContext(tab(), interaction.own(), part);
              driver.begin(context);
              driver.perform(context);
            }));
    call.deadline().check();
    return part.reply();
  }

  private void require(Reply reply) {
    if (reply.failure() instanceof Failure failure) throw failure;
  }

  /** Loads a page, and gives the failure if no document came. */
  private Optional<Failure> load(KnownPages.Page page, Size size) {
    if (tab != null && (!tab.session().equals(page.session()) || tab.host().live().isEmpty()))
      close();
    if (tab == null) tab = pages.hidden(project.owner(), page.session());
    Emulate engine =
        Emulate.onEngine(
            page.engine().equals(EngineKind.CHROMIUM.wire())
                    && !tab().host().hasChromium(unrecorded)
                ? null
                : page.engine().isEmpty() ? null : page.engine());
    // An address that differs only in its fragment would not be loaded again.
    if (page.url().contains("#")) step(LOAD_SECONDS, engine, new Navigate("about:blank"));
    Reply reply =
        step(LOAD_SECONDS, engine, new SetSize(size), NO_WRITES, new Navigate(page.url()));
    if (reply.failure() != null
        && !reply.failedWith(
            ErrorCode.LOAD_FAILED, ErrorCode.TIMEOUT, ErrorCode.FROZEN, ErrorCode.CRASHED))
      require(reply);
    return Optional.ofNullable(reply.failure());
  }

  /** Loads a page at the usual size, and gives the failure if no document came. */
  public Optional<Failure> open(KnownPages.Page page) {
    return load(page, VerifyRequest.ALL.sizesOrDefault().getLast());
  }

  /** The HTTP status of the open page, or 0. */
  public int status() {
    return tab().traffic().navigation() instanceof Exchange document ? document.status() : 0;
  }

  /** Waits in the open page until some edits are live. The reply has {@code edits}. */
  public Reply awaitEdits(List<String> files, double seconds) {
    Reply reply = step(seconds, new WaitEdit(files));
    tab().coverage().takeNow();
    return reply;
  }

  /** {@code before} saves checking a page that is exactly as it was. */
  public PageLook look(KnownPages.Page page, List<Size> sizes, Optional<PageLook.State> before) {
    long time = System.currentTimeMillis();
    PageProbe probe =
        tab == null || !tab.session().equals(page.session()) ? null : tab.probe(false);
    Optional<Failure> failed = load(page, sizes.getFirst());
    if (failed.filter(failure -> failure.is(ErrorCode.LOAD_FAILED)).isPresent()
        && retried.add(page)
        && awaitRestart(page.address())) return look(page, sizes, before);
    if (failed.isPresent())
      return new PageLook(
          new PageLook.State(
              time, false, 0, "", List.of(masked(failed.get().getMessage())), List.of(), List.of()),
          List.of(),
          List.of(),
          List.of(),
          List.of());
    if (probe == null) probe = tab().probe(true);
    awaitRequests();
    List<PageLook.View> views = new ArrayList<>();
    List<BufferedImage> pictures = new ArrayList<>();
    List<List<Box>> moving = new ArrayList<>();
    List<List<Box>> passing = new ArrayList<>();
    String markup = "";
    for (Size size : sizes) {
      Frames frames = tab().host().frames();
      if (!views.isEmpty()) require(step(LOAD_SECONDS, new SetSize(size)));
      Still still = frames.inTop("holdStill", Json.object(), Still.class);
      if (views.isEmpty()) markup = Text.digest(still.markup());
      Viewport viewport = Viewport.of(frames);
      BufferedImage picture =
          viewport.pageHeight() <= size.height()
              ? frames.engine().capture()
              : frames
                  .engine()
                  .capture(new Box(0, 0, size.width(), Math.min(TALLEST, viewport.pageHeight())));
      String pixels = digest(picture);
      String elements = markup;
      views.add(
          new PageLook.View(
              size.toString(),
              pixels,
              masked(Text.cut(PageText.of(frames).text(), 100_000))
                  .lines()
                  .map(String::strip)
                  .filter(line -> !line.isEmpty())
                  .toList(),
              still.styles().stream()
                  .map(entry ->
                      Stream.of(
                              entry.substring(0, entry.lastIndexOf('\n')),
                              entry.substring(entry.lastIndexOf('\n')))
                          .map(part -> Text.digest(part).substring(0, 8))
                          .collect(Collectors.joining(" ")))
                  .toList(),
              before
                  .filter(old -> old.markup().equals(elements))
                  .flatMap(old -> old.at(size.toString()))
                  .filter(old -> old.pixels().equals(pixels))
                  .map(PageLook.View::faults)
                  .orElseGet(this::faults)));
      pictures.add(picture);
      moving.add(still.moving());
      passing.add(still.passing());
      tab().coverage().takeNow();
    }
    return new PageLook(
        new PageLook.State(time, false, status(), markup, errors(probe, time), files(), views),
        pictures,
        moving,
        passing,
        tab().traffic().log().stream()
            .filter(each ->
                each.time() >= time
                    && !each.method().matches("GET|HEAD|OPTIONS")
                    && !PageProbe.BACKGROUND.matcher(each.url()).find())
            .map(each ->
                each.method()
                    + " "
                    + masked(
                        each.url().replaceFirst("^\\w+://[^/]*", "").replaceFirst("\\?.*", "")))
            .distinct()
            .toList());
  }

  /** Whether a page's server, which an edit may have had restart, answers again. */
  private boolean awaitRestart(HttpUrl url) {
    return Loopback.isHost(url.host())
        && !Network.isProject(url)
        && StoppedServer.comesBack(
            project.owner(),
            project.probes(),
            url,
            call.caller(),
            call.deadline().renewed(LOAD_SECONDS));
  }

  /** A dev server may still be compiling what the page has asked for. */
  private void awaitRequests() {
    Supplier<Boolean> waiting =
        () ->
            tab().traffic().dev().loads().stream()
                .anyMatch(load ->
                    load.isAwaited()
                        && load.status() == 0
                        && !PageProbe.BACKGROUND.matcher(load.url()).find());
    for (Deadline deadline = call.deadline().renewed(10); waiting.get() && !deadline.passed(); ) {
      deadline.poll(10, () -> !waiting.get());
      step(LOAD_SECONDS, new SetSize(tab().host().frames().engine().size()));
    }
  }

  private List<PageLook.Fault> faults() {
    Reply reply = step(LOAD_SECONDS, new Check(List.of("true")));
    require(reply);
    return reply
        .fields()
        .path("faults")
        .valueStream()
        .map(fault -> {
          String text =
              fault.path("kind").asText()
                  + ": "
                  + masked(fault.path("text").asText().replaceAll("\\be\\d+ ", ""));
          return new PageLook.Fault(text.replaceAll(" ← .*|\\d+", ""), text);
        })
        .toList();
  }

  private List<String> errors(PageProbe probe, long since) {
    Stream<String> requests =
        tab().traffic().log().stream()
            .filter(each ->
                each.time() >= since
                    && each.hasFailed()
                    && each.method().equals("GET")
                    && !each.url().endsWith("/favicon.ico")
                    && HttpUrl.parse(each.url()) instanceof HttpUrl url
                    && Loopback.isHost(url.host()))
            .map(each ->
                "GET "
                    + each.url().replaceFirst("^\\w+://[^/]*", "").replaceFirst("\\?.*", "")
                    + " → "
                    + (each.status() > 0 ? each.status() + " " : "")
                    + Text.line(each.why(), 120));
    Stream<String> thrown =
        probe.effects().stream()
            .flatMap(effect ->
                effect instanceof Effect.Threw threw
                    ? Stream.of(
                        Text.line(threw.message(), 200)
                            + (probe.placeOf(threw).isEmpty() ? "" : " at " + probe.placeOf(threw)))
                    : Stream.empty());
    Stream<String> overlay =
        Stream.of(
                tab()
                    .host()
                    .frames()
                    .inTop("errorOverlay", Json.object(), JsonNode.class)
                    .path("overlay")
                    .asText())
            .filter(text -> !text.isEmpty())
            .map(text ->
                PageLook.OVERLAY + Text.line(Text.withoutRoot(text, project.owner().root()), 200));
    return Stream.of(requests, thrown, overlay)
        .flatMap(some -> some)
        .map(this::masked)
        .map(String::strip)
        .distinct()
        .limit(20)
        .toList();
  }

  private List<String> files() {
    return tab().traffic().dev().loads().stream()
        .map(load -> Original.tailOf(load.url()))
        .filter(tail -> tail.contains(".") && !tail.contains("node_modules"))
        .distinct()
        .limit(2000)
        .toList();
  }

  private String masked(String text) {
    return project.owner().fileFilter().apply(tab().traffic().network().shown(text));
  }

  private static String digest(BufferedImage picture) {
    int[] pixels =
        picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
    ByteBuffer bytes = ByteBuffer.allocate(4 * pixels.length);
    bytes.asIntBuffer().put(pixels);
    CRC32C sum = new CRC32C();
    sum.update(bytes);
    return picture.getHeight() + "-" + Long.toHexString(sum.getValue());
  }

  @Override
  public void close() {
    if (tab != null) tab.close();
    tab = null;
  }
}
