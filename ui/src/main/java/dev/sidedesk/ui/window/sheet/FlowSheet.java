package dev.sidedesk.ui.window.sheet;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.icon;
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
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.workflow.flow.FlowFiles;
import dev.sidedesk.workflow.flow.FlowPreview;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * A project's flows: saves what the person just did in a page, and replays one in a visible tab.
 */
public final class FlowSheet extends VBox {
  private static final DateTimeFormatter WHEN =
      DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH).withZone(ZoneId.systemDefault());

  private final WindowActions actions;
  private final Owner owner;
  private final VBox list = styled(new VBox(), "inbox");
  private final VBox draft = styled(new VBox(2), "cause");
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
    HBox saving = row("actions", label("Save as"), name, save);
    shown(saving, page != null);
    ScrollPane steps = named(scrolling(draft), "Steps to save");
    steps.setMaxHeight(150);
    shown(steps, page != null);
    if (page != null) preview(page);
    shown(result, false);
    Label title = label("Flows in " + owner.label(), "headline");
    HBox head = row("head", title, spring(), button("Done", () -> close.run()));
    String about = "A flow does your steps again, and checks that the same things happen.";
    if (page == null) about += " To save one, open this from the page where you did them.";
    styled(this, "sheet")
        .getChildren()
        .addAll(head, paragraph(about, "muted"), steps, saving, result, scrolling(list));
    setMaxSize(560, USE_PREF_SIZE);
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

  private void preview(PageTab page) {
    draft.getChildren().setAll(label("Reading your steps…", "muted"));
    Fx.inBackground(
        () -> {
          List<String> steps = FlowPreview.steps(page);
          Fx.later(() ->
              draft
                  .getChildren()
                  .setAll(
                      steps.isEmpty()
                          ? List.of(
                              paragraph(
                                  "You have done nothing on this page since it loaded.", "muted"))
                          : IntStream.range(0, steps.size())
                              .mapToObj(i -> label((i + 1) + ". " + steps.get(i)))
                              .toList()));
        },
        why -> draft.getChildren().setAll(paragraph(Wording.forPerson(why), "muted")));
  }

  private Node rowOf(JsonNode flow) {
    String name = flow.path("name").asText();
    String detail =
        flow.has("problem")
            ? Text.line(flow.get("problem").asText(), 160)
            : Text.count(flow.path("steps").asInt(), "step")
                + " from "
                + Text.line(flow.path("url").asText(), 50);
    VBox words =
        new VBox(
            2,
            row("head", label(name, "strong"), lastResult(name)),
            paragraph(detail, "muted", "small-text"));
    HBox.setHgrow(words, Priority.ALWAYS);
    return row(
        "waiting",
        words,
        named(button("Run", () -> run(name), "small"), "Run " + name),
        icon(Feather.SHARE, "Export " + name + " as a Playwright test", () -> export(name)),
        icon(Feather.TRASH_2, "Delete " + name, () -> delete(name)));
  }

  private Node lastResult(String name) {
    return owner
        .activity()
        .flowResult(name)
        .map(last ->
            label(
                (last.passed()
                        ? "Passed"
                        : last.failedStep() > 0 ? "Failed at step " + last.failedStep() : "Failed")
                    + ", "
                    + WHEN.format(last.time()),
                "badge",
                last.passed() ? "resolved" : "errors"))
        .orElseGet(() -> label("Not run yet", "badge"));
  }

  private void export(String name) {
    actions.askFor(
        "Export " + name,
        "The file for its Playwright test, in this project.",
        "tests/" + name + ".spec.ts",
        "Export",
        path -> actions.submit(owner, FlowRequest.exporting(name, path.strip()), this::showResult));
  }

  private void delete(String name) {
    actions.confirm(
        true,
        "Delete " + name + "?",
        "Its file is removed from the project.",
        "Delete",
        () ->
            actions.inBackground(() -> {
              new FlowFiles(owner.root()).delete(name);
              owner.activity().setFlowResult(name, null);
              refresh();
            }));
  }

  private void showResult(FinishedReply reply) {
    result.setText(forPerson(reply));
    shown(result, true);
  }

  private void save(TextField name, PageTab page) {
    actions.submit(
        owner,
        FlowRequest.saving(name.getText().strip().replaceAll("\\s+", "-"), page.id()),
        reply -> {
          showResult(reply);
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
        .replace("\"path\" names the test's file,", "Give a JavaScript or TypeScript file,")
        .replaceAll(" [^.]*\"force\"[^.]*\\.?", " Choose another name.")
        .replace("\"save\" takes", "A flow needs");
  }
}
