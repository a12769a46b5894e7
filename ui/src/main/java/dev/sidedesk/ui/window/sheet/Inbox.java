package dev.sidedesk.ui.window.sheet;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.scrolling;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Text;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.Owners;
import dev.sidedesk.desk.owner.Question;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.fx.Ticker;
import dev.sidedesk.ui.look.TabNames;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.CommentFinder;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * What waits for the person in every project: agents' questions, answers to comments, and marked
 * tabs.
 */
public final class Inbox extends VBox {
  /** One thing that waits. An answer has its comment, and the others their tab. */
  public record Item(
      Owner owner,
      Feather icon,
      String title,
      String words,
      @Nullable Tab tab,
      @Nullable Comment comment) {}

  private final WindowCommands window;
  private final VBox list = styled(new VBox(), "inbox");
  private final Ticker ticker = new Ticker(300, this::refresh);
  private @Nullable List<Item> shown;
  private Runnable close = () -> {};

  public Inbox(WindowCommands window) {
    this.window = window;
    styled(this, "sheet")
        .getChildren()
        .addAll(
            row("head", label("Inbox", "headline"), spring(), button("Done", () -> close.run())),
            scrolling(list));
    setMaxSize(560, USE_PREF_SIZE);
  }

  /** Questions come first, since an agent waits for each. */
  public static List<Item> items(Owners owners) {
    List<Item> questions = new ArrayList<>();
    List<Item> others = new ArrayList<>();
    for (Owner owner : owners.all()) {
      for (Question question : owner.questions())
        questions.add(
            new Item(
                owner,
                Feather.HELP_CIRCLE,
                "An agent asks",
                question.words(),
                question.tab(),
                null));
      List<Comment> answered =
          owner.comments().open().stream()
              .filter(comment -> !comment.thread().getLast().fromPerson())
              .toList();
      for (Comment comment : answered)
        others.add(
            new Item(
                owner,
                Feather.MESSAGE_SQUARE,
                "Answer to comment " + comment.number(),
                comment.thread().getLast().text(),
                null,
                comment));
      for (Tab tab : owner.tabs())
        if (!tab.attention().isEmpty()
            && answered.stream()
                .noneMatch(comment -> tab.attention().equals(comment.answerNotice())))
          others.add(
              new Item(owner, Feather.BELL, TabNames.of(tab), Wording.attention(tab), tab, null));
    }
    questions.addAll(others);
    return questions;
  }

  public void show() {
    refresh();
    close = window.actions().sheets().show(this, Pos.TOP_CENTER, true, ticker::stop);
    ticker.wake();
  }

  private boolean refresh() {
    List<Item> now = items(window.actions().desk().owners());
    if (now.equals(shown)) return false;
    shown = now;
    list.getChildren().setAll(now.stream().map(this::rowOf).toList());
    if (now.isEmpty())
      list.getChildren()
          .add(
              paragraph(
                  "Nothing waits for you. Agents' questions and answers, and notices from terminals, come here from every project.",
                  "muted"));
    return true;
  }

  private Node rowOf(Item item) {
    VBox words =
        new VBox(
            2,
            row("head", label(item.title(), "strong"), label(item.owner().label(), "badge")),
            paragraph(Text.line(item.words(), 160), "muted"));
    HBox.setHgrow(words, Priority.ALWAYS);
    HBox row = row("waiting", new FontIcon(item.icon()), words);
    if (item.comment() instanceof Comment comment)
      row.getChildren()
          .add(
              named(
                  button(
                      "Resolve",
                      () ->
                          window
                              .actions()
                              .inBackground(() -> {
                                item.owner().comments().resolve(comment.id());
                                item.owner().tabs().stream()
                                    .filter(tab -> tab.attention().equals(comment.answerNotice()))
                                    .forEach(Tab::noteLookedAt);
                              }),
                      "small",
                      "flat"),
                  "Resolve comment " + comment.number()));
    row.getChildren().add(named(button("Show", () -> go(item), "small"), "Show: " + item.title()));
    return row;
  }

  private void go(Item item) {
    close.run();
    item.owner().view().setFolded(false);
    if (item.comment() instanceof Comment comment)
      new CommentFinder(window, item.owner()).show(comment);
    else if (item.tab() instanceof Tab tab && !tab.isClosed()) window.select(tab);
  }
}
