package dev.sidedesk.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.history.DurableTarget;
import dev.sidedesk.history.Effect;
import dev.sidedesk.net.Exchange;
import dev.sidedesk.operation.SecretTexts;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.FocusedField;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Hit;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Records;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the person does in a page, for the record of steps. A view calls this, on the engine's
 * thread, around their input.
 */
public final class PersonInPage {
  /** Shows the person a dialog and waits for the answer; null dismisses it. */
  public interface Dialogs {
    @Nullable String ask(String kind, String message, String suggestion);
  }

  /** An address that the person went to and that did not load. */
  @Internal
  public record LoadFailure(String address, String why) {}

  private static final long SHOWN_MILLIS = 900;

  private volatile int watched = -1;
  private final PageTab tab;
  private final PageState page;
  private final AtomicBoolean wantsFront = new AtomicBoolean();
  private volatile @Nullable LoadFailure failure;

  /** The address that the person asked for, until its load is over. */
  private volatile String pending = "";

  /** The last navigation before one of the person's; empty while the latest is not theirs. */
  private volatile Optional<String> beforeTheirs = Optional.empty();

  private volatile @Nullable Dialogs dialogs;

  /**
   * What the password fields held after the last key. Masking each at once would mask every prefix.
   */
  private volatile List<String> passwords = List.of();

  private final AtomicInteger stepCount = new AtomicInteger();

  private record Choice(Element.Summary element, List<String> labels) {}

  private record Passwords(List<String> values) {}

  PersonInPage(PageTab tab, PageState page) {
    this.tab = tab;
    this.page = page;
  }

  public void setDialogs(@Nullable Dialogs asker) {
    dialogs = asker;
  }

  /** Who answers a dialog now, if not the agent's call. */
  @Nullable Dialogs dialogs() {
    return isActing() ? dialogs : null;
  }

  /** Whether what the page does now is most likely the person's doing. */
  public boolean isActing() {
    return page.attribution().isPersons();
  }

  public void acts() {
    page.attribution().personActs();
  }

  void readPasswords() {
    List<String> now =
        tab.host().live().stream()
            .flatMap(frames -> frames.inAll("passwords", Json.object(), Passwords.class).stream())
            .flatMap(found -> found.value().values().stream())
            .toList();
    if (!now.isEmpty()) passwords = now;
  }

  /** The placeholder of the password, if it is a saved secret. */
  private Optional<String> savedSecret() {
    return passwords.stream().distinct().count() != 1
        ? Optional.empty()
        : Optional.of(tab.project().steps().redactSecrets(passwords.getFirst()))
            .filter(masked -> masked.matches("\\{\\{secret:[\\w.-]+}}"));
  }

  void maskPasswords() {
    passwords.forEach(tab.project()::keepOffRecord);
    passwords = List.of();
  }

  void arrived() {
    maskPasswords();
    String address = tab.detail();
    if (isActing())
      tab.project().personDid(tab, () -> "went to " + Text.quote(maskedAddress(address), 200));
  }

  /** A form that is sent by GET puts its password in the query. */
  private String maskedAddress(String address) {
    int query = address.indexOf('?');
    return query < 0
        ? address
        : address.substring(0, query) + tab.project().steps().redact(address.substring(query));
  }

  private void record(ObjectNode fields, @Nullable DurableTarget target, String words) {
    tab.project().steps().addPersons(tab.id(), fields, target, () -> words);
    tab.project().steps().observe(tab.id(), tab.host().began());
    stepCount.incrementAndGet();
  }

  /**
   * Records a step whose effect on the page's text is noted too, a moment later or at the next
   * step. It must come before the page has the input.
   */
  private void recordWatched(ObjectNode fields, @Nullable DurableTarget target, String words) {
    noteShown();
    record(fields, target, words);
    tab.host()
        .live()
        .ifPresent(frames -> frames.ifAny(frames.top(), "markLines", Json.object(), Boolean.class));
    int step = stepCount.get();
    watched = step;
    Thread.startVirtualThread(() -> {
      Spawn.pause(SHOWN_MILLIS);
      if (step == stepCount.get()) noteShown();
    });
  }

  private void noteShown() {
    try {
      if (watched == stepCount.get() && page.attribution().isPersons())
        tab.host()
            .live()
            .flatMap(frames ->
                frames.ifAny(frames.top(), "changedLines", Json.object(), Effect.Shown.class))
            .ifPresent(tab::observe);
    } catch (Failure busy) {
      // The step then has no text to expect.
    }
  }

  /** A native list has changed, which is the person's doing unless a call is under way. */
  void chose(JsonNode data) {
    if (tab.isBusy() || dialogs == null) return;
    Choice choice = Records.read(data, Choice.class, "chose");
    record(
        Json.object()
            .put("into", choice.element().meaning())
            .set("select", Json.array(choice.labels())),
        choice.element().target(),
        "chose "
            + Text.quote(String.join(", ", choice.labels()), 80)
            + " in "
            + choice.element().meaning());
  }

  /** Loads what the person typed as an address. Their navigation waits for no agent's call. */
  public void opens(String given, Caller person) {
    page.network().resolve(given, person);
    pending = given;
    navigate(Json.object().put("url", given), person);
  }

  /** Moves the tab to an engine, or to auto. */
  @Internal
  public void choosesEngine(String engine, Caller person) {
    navigate(Json.object().put("engine", engine), person);
  }

  /** What the address bar shows. */
  @Internal
  public String address() {
    return loadFailure()
        .map(LoadFailure::address)
        .orElse(
            !pending.isEmpty() ? pending : tab.detail().equals("about:blank") ? "" : tab.detail());
  }

  private String navigationId() {
    return page.traffic().navigation() instanceof Exchange load ? load.id() : "";
  }

  void loadBegan() {
    if (!isActing() && pending.isEmpty()) beforeTheirs = Optional.empty();
    else if (beforeTheirs.isEmpty()) beforeTheirs = Optional.of(navigationId());
    failure = null;
  }

  /**
   * Why the person's last load failed, be it of an address or of a link, until the next one or an
   * agent's action.
   */
  @Internal
  public Optional<LoadFailure> loadFailure() {
    if (page.traffic().navigation() instanceof Exchange load
        && load.status() == 0
        && !load.problem().isEmpty()
        && !page.document().loading
        && beforeTheirs.filter(id -> !id.equals(load.id())).isPresent())
      return Optional.of(new LoadFailure(page.network().shown(load.url()), load.problem()));
    return Optional.ofNullable(failure);
  }

  @Internal
  public void dismissFailure() {
    failure = null;
    beforeTheirs = Optional.empty();
  }

  @Internal
  public void askForFront() {
    wantsFront.set(true);
  }

  /** Whether the person's own click opened this tab, once. */
  @Internal
  public boolean takeWantsFront() {
    return wantsFront.getAndSet(false);
  }

  /** Goes through the history, or reloads for 0. A tab with no engine loads its address. */
  public void goes(int steps, Caller person) {
    navigate(
        tab.engine().isEmpty()
            ? Json.object()
            : Json.object().put("go", steps == 0 ? "reload" : steps < 0 ? "back" : "forward"),
        person);
  }

  private void navigate(ObjectNode fields, Caller person) {
    acts();
    // The agent is told of the arrival, so this step needs no words.
    record(fields, null, "");
    var _ =
        tab.project()
            .submit(
                person,
                fields
                    .deepCopy()
                    .put("action", "interact")
                    .put("tab", tab.id())
                    .put("timeout", Call.LONG_SECONDS))
            .thenAccept(reply -> {
              String code = reply.at("/error/code").asText();
              String address = fields.path("url").asText(tab.detail());
              pending = "";
              tab.project().changed();
              // The person sees these for themselves.
              if (code.isEmpty()
                  || Stream.of(
                          ErrorCode.TIMEOUT,
                          ErrorCode.BLOCKED,
                          ErrorCode.NO_HISTORY,
                          ErrorCode.NO_TAB)
                      .anyMatch(plain -> plain.wire().equals(code))) return;
              failure = new LoadFailure(address, reply.at("/error/message").asText());
              tab.project().changed();
            });
  }

  /** Why the person's last navigation failed, once. */
  public Optional<String> takeProblem() {
    Optional<String> why = loadFailure().map(LoadFailure::why);
    dismissFailure();
    return why;
  }

  public void clicks(Point point) {
    clicks(point, false, 1);
  }

  /** {@code count} is 2 for the second press of a double click. */
  @Internal
  public void clicks(Point point, boolean secondary, int count) {
    maskPasswords();
    acts();
    tab.host()
        .live()
        .flatMap(frames -> Hit.at(frames, point, false))
        .map(Frames.FromFrame::value)
        .ifPresent(hit -> {
          ObjectNode fields = Json.object().put("click", hit.meaning());
          if (secondary) fields.put("button", "right");
          if (count == 2) fields.put("count", count);
          recordWatched(fields, hit.target(), "clicked " + hit.meaning());
        });
  }

  /**
   * After a key that may have changed a field. Keys in one field make one step, which never holds a
   * password.
   */
  public void typed() {
    if (!(tab.host().live().flatMap(FocusedField::of).orElse(null) instanceof FocusedField field))
      return;
    if (field.text() == null) readPasswords();
    record(
        Json.object()
            .put("into", field.element().meaning())
            .put(
                "type",
                requireNonNullElse(field.text(), savedSecret().orElse(SecretTexts.PASSWORD))),
        field.element().target(),
        "typed "
            + (field.text() instanceof String text ? Text.quote(text, 120) + " " : "")
            + "into "
            + field.element().meaning());
  }

  public void pressedEnter() {
    maskPasswords();
    recordWatched(Json.object().set("keys", Json.array().add("Enter")), null, "pressed Enter");
  }

  @Internal
  public void pressedEscape() {
    recordWatched(Json.object().set("keys", Json.array().add("Escape")), null, "");
  }
}
