package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Deadline;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the person does in a page, noted for the agent. A view calls this, on the engine's thread,
 * around their input.
 */
public final class PersonInPage {
  /** Shows the person a dialog and waits for the answer; null dismisses it. */
  public interface Dialogs {
    @Nullable String ask(String kind, String message, String suggestion);
  }

  private final PageTab tab;
  private volatile @Nullable Dialogs dialogs;
  private volatile Deadline acting = Deadline.in(0);
  private volatile boolean navigating;
  private final AtomicReference<@Nullable String> problem = new AtomicReference<>();
  private String typingIn = "";
  private AtomicReference<String> typed = new AtomicReference<>("");

  PersonInPage(PageTab tab) {
    this.tab = tab;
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
    return !acting.passed();
  }

  public void acts() {
    acting = Deadline.in(2);
  }

  void agentActs() {
    acting = Deadline.in(0);
  }

  void arrived() {
    String address = tab.detail();
    if (isActing()) tab.project().personDid(tab, () -> "went to " + Text.quote(address, 200));
  }

  /** Loads what the person typed as an address. Their navigation waits for no agent's call. */
  public void opens(String given, Caller person) {
    String url = tab.resolve(given, person);
    navigate(person, engine -> engine.load(url));
  }

  private void navigate(Caller person, Consumer<PageEngine> how) {
    acts();
    Thread.startVirtualThread(() -> {
      try {
        how.accept(tab.wake(person.env()));
        navigating = true;
      } catch (Failure failure) {
        problem.set(failure.getMessage());
      }
      tab.project().changed();
    });
  }

  /** Goes through the history, or reloads for 0. */
  public void goes(int steps, Caller person) {
    String address = tab.address();
    boolean asleep = tab.engine().isEmpty();
    navigate(
        person,
        engine -> {
          if (asleep) engine.load(address);
          else if (steps == 0) engine.reload();
          else engine.go(steps);
        });
  }

  /** Why the person's last navigation failed, once. */
  public Optional<String> takeProblem() {
    if (!navigating || tab.isLoading()) return Optional.ofNullable(problem.getAndSet(null));
    navigating = false;
    return tab.loadProblem();
  }

  public void clicks(Point point) {
    acts();
    typingIn = "";
    tab.picking()
        .flatMap(picking -> picking.under(point))
        .ifPresent(picked -> tab.project().personDid(tab, () -> "clicked " + picked.meaning()));
  }

  /**
   * After a key that may have changed a field. Keys in one field are told as one deed, and a
   * password's text never.
   */
  public void typed() {
    for (Frames.Said said :
        tab.liveFrames().map(frames -> frames.inAll("typing", Json.object())).orElse(List.of())) {
      JsonNode field = said.value();
      // A note that the agent was given is emptied, and takes no more.
      if (!typingIn.equals(field.path("ref").asText()) || typed.get().isEmpty()) {
        AtomicReference<String> note = new AtomicReference<>("");
        typed = note;
        typingIn = field.path("ref").asText();
        tab.project().personDid(tab, () -> note.getAndSet(""));
      }
      typed.set(
          "typed "
              + (field.hasNonNull("value") ? field.get("value").asText() + " " : "")
              + "into "
              + field.path("meaning").asText());
    }
  }

  public void pressedEnter() {
    typingIn = "";
    tab.project().personDid(tab, () -> "pressed Enter");
  }
}
