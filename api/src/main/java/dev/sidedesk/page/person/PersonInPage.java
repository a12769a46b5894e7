package dev.sidedesk.page.person;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.Operation;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.page.host.EngineHost;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.FocusedField;
import dev.sidedesk.page.script.Hit;
import dev.sidedesk.page.script.Targets;
import dev.sidedesk.page.script.Views;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.record.history.DurableTarget;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.View;
import dev.sidedesk.tab.Tab;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Records what the person does in a page as steps, and carries out their navigation. The {@code
 * record} methods ask the page, so a view calls them in order with its input, and for Chromium
 * never on the FX thread.
 */
public final class PersonInPage {
  /** Shows the person a dialog and waits for the answer; null dismisses it. */
  public interface Dialogs {
    @Nullable String ask(String kind, String message, String suggestion);
  }

  /** An address that the person went to and that did not load. */
  public record LoadFailure(String address, String why) {}

  private static final long SHOWN_MILLIS = 900;

  private volatile int watched = -1;
  private final Tab tab;
  private final EngineHost host;
  private final PageState page;
  private final AtomicBoolean wantsFront = new AtomicBoolean();
  private volatile @Nullable LoadFailure failure;

  /** The address that the person asked for, until its load is over. */
  private volatile String pending = "";

  /** The last navigation before one of the person's; empty while the latest is not theirs. */
  private volatile Optional<String> navigationBeforePersons = Optional.empty();

  private volatile @Nullable Dialogs dialogs;

  /**
   * What the password fields held after the last key. Masking each at once would mask every prefix.
   */
  private volatile List<String> passwords = List.of();

  private final AtomicInteger stepCount = new AtomicInteger();

  private record Choice(Element.Summary element, List<String> labels) {}

  private record Passwords(List<String> values) {}

  public PersonInPage(Tab tab, EngineHost host, PageState page) {
    this.host = host;
    this.tab = tab;
    this.page = page;
  }

  public void setDialogs(@Nullable Dialogs asker) {
    dialogs = asker;
  }

  /** Who answers a dialog now, if not the agent's call. */
  public @Nullable Dialogs dialogs() {
    return isActing() ? dialogs : null;
  }

  /** Whether what the page does now is most likely the person's doing. */
  public boolean isActing() {
    return page.attribution().isPersons();
  }

  /** Attributes what the page does next to the person. */
  public void noteInput() {
    page.attribution().personActs();
  }

  public void readPasswords() {
    List<String> now =
        host.live().stream()
            .flatMap(frames -> frames.inAll("passwords", Json.object(), Passwords.class).stream())
            .flatMap(found -> found.value().values().stream())
            .toList();
    if (!now.isEmpty()) passwords = now;
  }

  /** The placeholder of the password, if it is a saved secret. */
  private Optional<String> savedSecret() {
    return passwords.stream().distinct().count() != 1
        ? Optional.empty()
        : Optional.of(tab.owner().steps().redactSecrets(passwords.getFirst()))
            .filter(masked -> masked.matches("\\{\\{secret:[\\w.-]+}}"));
  }

  public void maskPasswords() {
    passwords.forEach(tab.owner()::keepOffRecord);
    passwords = List.of();
  }

  /** Records that a document has loaded, if the person led to it. */
  public void recordNavigation() {
    maskPasswords();
    String address = tab.detail();
    if (isActing())
      tab.owner().personDid(tab, () -> "went to " + Text.quote(maskedAddress(address), 200));
  }

  /** A form that is sent by GET puts its password in the query. */
  private String maskedAddress(String address) {
    int query = address.indexOf('?');
    return query < 0
        ? address
        : address.substring(0, query) + tab.owner().steps().redact(address.substring(query));
  }

  private void record(ObjectNode fields, @Nullable DurableTarget target, String words) {
    tab.owner().steps().addPersons(tab.id(), fields, target, () -> words);
    tab.owner().steps().observe(tab.id(), host.began());
    stepCount.incrementAndGet();
  }

  /**
   * Records a step whose effect on the page's text is noted too, a moment later or at the next
   * step. It must come before the page has the input.
   */
  private void recordWatched(ObjectNode fields, @Nullable DurableTarget target, String words) {
    Optional<View> before = view();
    before.ifPresent(this::observeResult);
    record(fields, target, words);
    before.ifPresent(view -> observe(Effect.Moment.BEFORE, view));
    int step = stepCount.get();
    watched = step;
    Thread.startVirtualThread(() -> {
      Spawn.pause(SHOWN_MILLIS);
      if (step == stepCount.get()) view().ifPresent(this::observeResult);
    });
  }

  private Optional<View> view() {
    try {
      return host.live().flatMap(frames -> Views.recorded(frames, page.shownAddress()));
    } catch (Failure busy) {
      // The step then has no text to expect.
      return Optional.empty();
    }
  }

  private void observeResult(View view) {
    if (watched == stepCount.get() && page.attribution().isPersons())
      observe(Effect.Moment.AFTER, view);
  }

  private void observe(Effect.Moment moment, View view) {
    tab.owner().steps().observe(tab.id(), new Effect.Seen(moment, view, Instant.now()));
  }

  /** Notes input that no step can hold, so that saving a flow can say so. */
  public void noteUnrecorded(String what) {
    tab.owner().steps().observeLate(tab.id(), new Effect.Unrecorded(what));
  }

  /** Records a key that moves the focus or a choice. */
  public void recordKey(String key) {
    recordWatched(Json.object().set("keys", Json.array().add(key)), null, "");
  }

  /** Notes any other key, unless it goes to a field, whose text is recorded. */
  public void noteKey() {
    if (host.live().flatMap(FocusedField::of).isEmpty())
      noteUnrecorded("keys that the person pressed outside a field");
  }

  /** Records a change of a native list, unless an agent's call is under way and so made it. */
  public void recordChoice(JsonNode data) {
    if (tab.isBusy() || dialogs == null) return;
    Choice choice = Records.read(data, Choice.class, "chose");
    if (!choice.element().target().saved().path("widget").asText().equals("select")) {
      noteUnrecorded("what the person chose in " + choice.element().meaning());
      return;
    }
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
  public void openAddress(String given, Caller person) {
    page.network().resolve(given, person);
    pending = given;
    navigate(new Navigate(given));
  }

  /** Moves the tab to an engine, or to auto. */
  public void chooseEngine(String engine) {
    navigate(Emulate.onEngine(engine));
  }

  /** What the address bar shows. */
  public String address() {
    return loadFailure()
        .map(LoadFailure::address)
        .orElse(
            !pending.isEmpty() ? pending : tab.detail().equals("about:blank") ? "" : tab.detail());
  }

  private String navigationId() {
    return page.traffic().navigation() instanceof Exchange load ? load.id() : "";
  }

  public void loadBegan() {
    if (!isActing() && pending.isEmpty()) navigationBeforePersons = Optional.empty();
    else if (navigationBeforePersons.isEmpty())
      navigationBeforePersons = Optional.of(navigationId());
    failure = null;
  }

  /**
   * Why the person's last load failed, be it of an address or of a link, until the next one or an
   * agent's action.
   */
  public Optional<LoadFailure> loadFailure() {
    if (page.traffic().navigation() instanceof Exchange load
        && load.status() == 0
        && !load.problem().isEmpty()
        && !page.document().loading
        && navigationBeforePersons.filter(id -> !id.equals(load.id())).isPresent())
      return Optional.of(new LoadFailure(page.network().shown(load.url()), load.problem()));
    return Optional.ofNullable(failure);
  }

  public void dismissFailure() {
    failure = null;
    navigationBeforePersons = Optional.empty();
  }

  public void askForFront() {
    wantsFront.set(true);
  }

  /** Whether the person's own click opened this tab, once. */
  public boolean takeWantsFront() {
    return wantsFront.getAndSet(false);
  }

  /** Goes through the history, or reloads for 0. A tab with no engine loads its address. */
  public void goThroughHistory(int steps) {
    if (steps < 0 && canLeaveFailure()) {
      dismissFailure();
      tab.owner().changed();
    } else if (host.live().isEmpty()) navigate();
    else navigate(steps == 0 ? Go.RELOAD : new Go(steps < 0 ? "back" : "forward"));
  }

  private void navigate(Operation... operations) {
    noteInput();
    Interaction interaction =
        Interaction.of(StepSettings.DEFAULT.withTimeout(StepSettings.LONG_SECONDS), operations);
    // The agent is told of the arrival, so this step needs no words.
    record(operations.length == 0 ? Json.object() : Fields.json((Record) operations[0]), null, "");
    var _ =
        tab.owner()
            .submit(new InteractRequest(tab.id(), interaction))
            .thenAccept(answer -> {
              String address =
                  interaction
                      .own()
                      .find(Navigate.class)
                      .map(Navigate::url)
                      .orElse(tab.detail())
                      .replaceFirst("(?<=://)[^/]*@", "");
              pending = "";
              answer
                  .failure()
                  // The person sees these for themselves.
                  .filter(why ->
                      !why.is(
                          ErrorCode.TIMEOUT,
                          ErrorCode.BLOCKED,
                          ErrorCode.NO_HISTORY,
                          ErrorCode.NO_TAB))
                  .ifPresent(why -> failure = new LoadFailure(address, why.getMessage()));
              tab.owner().changed();
            });
  }

  /**
   * Records a press, before the page has it. {@code count} is 2 for the second press of a double
   * click.
   */
  public void recordClick(Point point, boolean secondary, int count) {
    maskPasswords();
    noteInput();
    host.live()
        .flatMap(frames ->
            Hit.at(frames, point, false)
                .map(hit ->
                    new Targets(frames)
                        .placed(
                            new Element(
                                hit.frame(),
                                new Element.Summary(
                                    "", hit.value().meaning(), hit.value().target())))
                        .summary()))
        .ifPresent(hit -> {
          ObjectNode fields = Json.object().put("click", hit.meaning());
          if (secondary) fields.put("button", "right");
          if (count == 2) fields.put("count", count);
          recordWatched(
              fields, hit.target(), (secondary ? "right-clicked " : "clicked ") + hit.meaning());
        });
  }

  /**
   * Records the focused field's text, after a key that may have changed it. Keys in one field make
   * one step, which never holds a password.
   */
  public void recordTyping() {
    if (!(host.live().flatMap(FocusedField::of).orElse(null) instanceof FocusedField field)) return;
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

  public void recordEnter() {
    maskPasswords();
    recordWatched(Json.object().set("keys", Json.array().add("Enter")), null, "pressed Enter");
  }

  /** Whether a failed load covers a page, which is then one step back. */
  public boolean canLeaveFailure() {
    return loadFailure().isPresent()
        && host.live().isPresent()
        && !tab.detail().equals("about:blank");
  }

  /**
   * Loads an address with a user name and a password for HTTP Basic, which stays out of the record.
   */
  public void signIn(String address, String user, String password) {
    HttpUrl url = HttpUrl.get(address).newBuilder().username(user).password(password).build();
    if (!password.isEmpty())
      Stream.of(password, url.encodedPassword()).forEach(tab.owner()::keepOffRecord);
    navigate(new Navigate(url.toString()));
  }
}
