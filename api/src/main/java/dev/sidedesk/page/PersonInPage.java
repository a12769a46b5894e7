package dev.sidedesk.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.history.DurableTarget;
import dev.sidedesk.operation.SecretTexts;
import dev.sidedesk.page.script.FocusedField;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Hit;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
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

  private final PageTab tab;
  private final PageState page;
  private final AtomicReference<@Nullable String> problem = new AtomicReference<>();
  private volatile @Nullable Dialogs dialogs;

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

  void arrived() {
    String address = tab.detail();
    if (isActing()) tab.project().personDid(tab, () -> "went to " + Text.quote(address, 200));
  }

  private void record(ObjectNode fields, @Nullable DurableTarget target, String words) {
    tab.project().steps().addPersons(tab.id(), fields, target, () -> words);
  }

  /** Loads what the person typed as an address. Their navigation waits for no agent's call. */
  public void opens(String given, Caller person) {
    page.network().resolve(given, person);
    navigate(Json.object().put("url", given), person);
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
              // The person sees these for themselves.
              if (code.isEmpty()
                  || Stream.of(ErrorCode.TIMEOUT, ErrorCode.NO_HISTORY, ErrorCode.NO_TAB)
                      .anyMatch(plain -> plain.wire().equals(code))) return;
              problem.set(reply.at("/error/message").asText());
              tab.project().changed();
            });
  }

  /** Why the person's last navigation failed, once. */
  public Optional<String> takeProblem() {
    return Optional.ofNullable(problem.getAndSet(null));
  }

  public void clicks(Point point) {
    acts();
    tab.host()
        .live()
        .flatMap(frames -> Hit.at(frames, point, false))
        .map(Frames.FromFrame::value)
        .ifPresent(hit ->
            record(
                Json.object().put("click", hit.meaning()),
                hit.target(),
                "clicked " + hit.meaning()));
  }

  /**
   * After a key that may have changed a field. Keys in one field make one step, which never holds a
   * password.
   */
  public void typed() {
    tab.host()
        .live()
        .flatMap(FocusedField::of)
        .ifPresent(field ->
            record(
                Json.object()
                    .put("into", field.element().meaning())
                    .put("type", requireNonNullElse(field.text(), SecretTexts.PASSWORD)),
                field.element().target(),
                "typed "
                    + (field.text() instanceof String text ? Text.quote(text, 120) + " " : "")
                    + "into "
                    + field.element().meaning()));
  }

  public void pressedEnter() {
    record(Json.object().set("keys", Json.array().add("Enter")), null, "pressed Enter");
  }
}
