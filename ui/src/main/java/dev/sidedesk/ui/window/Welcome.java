package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.copy;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.Owners;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The window with no tab: how to open a project and connect an agent, or a start in the project
 * that is open.
 */
final class Welcome extends ScrollPane {
  private final WindowCommands window;
  private final VBox content = styled(new VBox(), "empty");
  private List<?> shownFor = List.of();

  Welcome(WindowCommands window) {
    this.window = window;
    setContent(new StackPane(content));
    setFitToWidth(true);
    setFitToHeight(true);
    content.setMinHeight(USE_PREF_SIZE);
  }

  void refresh(@Nullable Owner project) {
    Owners owners = window.actions().desk().owners();
    List<?> state = List.of(Optional.ofNullable(project), owners.recent().folders());
    if (state.equals(shownFor)) return;
    shownFor = state;
    content.getChildren().clear();
    if (project == null) firstRun(owners);
    else
      content
          .getChildren()
          .addAll(
              label(project.label(), "headline"),
              label(Wording.folder(project.root(), owners.env()), "muted"),
              row(
                  "actions",
                  starter(Shortcut.START_APP, "accent"),
                  starter(Shortcut.NEW_TERMINAL),
                  starter(Shortcut.NEW_PAGE)),
              paragraph("An agent that works in this folder shares these tabs with you.", "muted"));
    content
        .getChildren()
        .addAll(
            styled(label("Connect an agent", "strong"), "section"),
            paragraph("Once, for Claude Code. For the others, write codex or cursor.", "muted"),
            command("sidedesk setup claude"));
  }

  private Button starter(Shortcut shortcut, String... classes) {
    return button(shortcut.title(), () -> window.perform(shortcut), classes);
  }

  private void firstRun(Owners owners) {
    ImageView mark = new ImageView(Look.icon(112));
    mark.setFitWidth(56);
    mark.setFitHeight(56);
    content
        .getChildren()
        .addAll(
            mark,
            label("Open a project", "headline"),
            paragraph(
                "Its servers, pages and agents live here side by side. Comment on anything that you see, and the agent hears of it.",
                "muted"),
            row(
                "actions",
                starter(Shortcut.OPEN_FOLDER, "accent"),
                starter(Shortcut.NEW_TERMINAL),
                starter(Shortcut.NEW_PAGE)));
    List<Path> recent = owners.recent().folders();
    if (!recent.isEmpty()) content.getChildren().add(styled(label("Recent", "strong"), "section"));
    VBox folders = new VBox();
    for (Path folder : recent.subList(0, Math.min(5, recent.size()))) {
      Button open =
          button(Wording.folder(folder, owners.env()), () -> window.openProject(folder), "tool");
      open.setGraphic(new FontIcon(Feather.FOLDER));
      open.setMinWidth(0);
      folders.getChildren().add(open);
    }
    if (!recent.isEmpty()) content.getChildren().add(folders);
  }

  private static Node command(String line) {
    return row(
        "command", new Label(line), spring(), icon(Feather.COPY, "Copy " + line, () -> copy(line)));
  }
}
