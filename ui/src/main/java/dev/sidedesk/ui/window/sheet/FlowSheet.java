package dev.sidedesk.ui.window.sheet;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.scrolling;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.call.FlowRequest;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.ui.window.command.WindowActions;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * A project's flows: saves what the person just did in a page, and replays one in a visible tab.
 */
public final class FlowSheet extends VBox {
  private final WindowActions actions;
  private final Owner owner;
  private final VBox list = new VBox(4);
  private final Label result = paragraph("", "muted");
  private Runnable close = () -> {};

  /**
   * Makes the sheet. {@code page} is the current tab if that is a page, whose steps can be saved.
   */
  public FlowSheet(WindowActions actions, Owner owner, @Nullable PageTab page) {
    this.actions = actions;
    this.owner = owner;
    TextField name = field("Name for what you just did");
    Button save =
        named(
            button("Save", () -> save(name, requireNonNull(page)), "accent"),
            "Save what I just did");
    name.setOnAction(_ -> save.fire());
    HBox saving = row("actions", name, save);
    shown(saving, page != null);
    shown(result, false);
    Label title = label("Flows in " + owner.label(), "headline");
    HBox head = row("head", title, spring(), button("Done", () -> close.run()));
    String about = "A flow does your steps again, and checks that the same things happen.";
    if (page == null) about += " To save one, open this from the page where you did them.";
    styled(this, "sheet")
        .getChildren()
        .addAll(head, paragraph(about, "muted"), saving, result, scrolling(list));
    setMaxSize(520, USE_PREF_SIZE);
    refresh();
  }

  public void show() {
    close = actions.sheets().show(this, Pos.CENTER, true, () -> {});
    lookup(".text-field").requestFocus();
  }

  private void refresh() {
    actions.submit(
        owner,
        FlowRequest.LIST,
        reply ->
            list.getChildren()
                .setAll(reply.json().path("flows").valueStream().map(this::rowOf).toList()));
  }

  private Node rowOf(JsonNode flow) {
    String name = flow.path("name").asText();
    String detail =
        flow.has("problem")
            ? "cannot be read"
            : Text.count(flow.path("steps").asInt(), "step")
                + " from "
                + Text.line(flow.path("url").asText(), 40);
    return row(
        "secret",
        label(name, "strong"),
        label(detail, "muted", "small-text"),
        spring(),
        named(button("Run", () -> run(name), "small"), "Run " + name));
  }

  private void save(TextField name, PageTab page) {
    actions.submit(
        owner,
        FlowRequest.saving(name.getText().strip().replaceAll("\\s+", "-"), page.id()),
        reply -> {
          result.setText(forPerson(reply));
          shown(result, true);
          if (reply.failure().isEmpty()) name.clear();
          refresh();
        });
  }

  private void run(String name) {
    close.run();
    actions.submit(
        owner,
        FlowRequest.running(name),
        reply ->
            actions.tell(
                reply.failure().isEmpty() ? "The flow ran" : "The flow failed", forPerson(reply)));
  }

  private static String forPerson(FinishedReply reply) {
    String text =
        reply.failure().isEmpty()
            ? reply.json().path("text").asText()
            : reply.json().at("/error/message").asText();
    return text.replaceFirst("\\nThe replay's page is open.*", "")
        .replace("the person saves it with `sidedesk secret ", "add a secret in Settings named ")
        .replace(" Doing one with \"wait_for\" adds a check.", "")
        .replace("`.", ".")
        .replaceAll("\\bw\\d+\\b", "this page")
        .replace("\"save\" takes", "A flow needs");
  }
}
