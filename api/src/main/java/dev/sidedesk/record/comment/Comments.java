package dev.sidedesk.record.comment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.security.secret.FileFilter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One owner's comments. A change is on disk before anyone sees it, and a comment is read only once
 * a reply with it arrived.
 */
public final class Comments {
  public static final int MOST_CHARACTERS = 4_000;

  private static final int REPLY_CHARACTERS = 9_000;

  private final Path pictures;
  private final StateFile file;
  private final FileFilter filter;
  private final Consumer<Comment> onSent;
  private final Runnable onChange;
  private final Set<Integer> inDelivery = new HashSet<>();
  private volatile List<Comment> all;

  /** The highest number ever given, so that a deleted comment's is not used again. */
  private int lastNumber;

  /**
   * Loads the comments in an owner's folder. {@code onSent} hears of each new turn of the person's.
   */
  public Comments(
      Path folder,
      FileFilter filter,
      Consumer<String> onProblem,
      Consumer<Comment> onSent,
      Runnable onChange) {
    this.pictures = folder.resolve("comment-pictures");
    this.file = new StateFile(folder.resolve("comments.json"), StoredFormat.COMMENTS, onProblem);
    this.filter = filter;
    this.onSent = onSent;
    this.onChange = onChange;
    JsonNode saved = file.read();
    this.all = saved.path("comments").valueStream().map(Comment::from).toList();
    lastNumber = Math.max(saved.path("last").asInt(), all.isEmpty() ? 0 : all.getLast().number());
  }

  public List<Comment> all() {
    return all;
  }

  public List<Comment> open() {
    return all.stream().filter(comment -> !comment.resolved()).toList();
  }

  public Comment get(String id) {
    for (Comment comment : all)
      if (comment.id().equals(id) || comment.id().equals("c" + id)) return comment;
    String open = open().isEmpty() ? "none" : Text.join(", ", open(), Comment::id);
    throw new Failure(
        ErrorCode.NO_COMMENT,
        "There is no comment " + Text.quote(id, 40) + ". Open: " + open + ".");
  }

  /** Adds the person's comment. */
  public Comment add(
      String tab,
      String place,
      Comment.Subject subject,
      String words,
      byte @Nullable [] jpeg,
      Comment.Origin origin) {
    Comment comment;
    synchronized (this) {
      int number = lastNumber + 1;

      comment =
          new Comment(
              number,
              tab,
              place,
              subject,
              List.of(fromPerson(words)),
              false,
              picture(number + "-before", jpeg),
              "",
              origin,
              false,
              "");
      store(Stream.concat(all.stream(), Stream.of(comment)).toList());
      lastNumber = number;
    }
    onSent.accept(comment);
    return comment;
  }

  /** Adds the person's answer, which opens a resolved comment again. */
  public void followUp(String id, String words) {
    send(id, old -> old.with(plus(old, fromPerson(words)), false, old.after()));
  }

  /** Replaces the person's last words, which the agent then gets again. */
  public void edit(String id, String words) {
    send(
        id,
        old -> {
          List<Comment.Turn> thread = new ArrayList<>(old.thread());
          int at = thread.size() - 1;
          while (!thread.get(at).fromPerson()) at--;
          thread.set(at, fromPerson(words));
          return old.with(thread, false, old.after());
        });
  }

  private void send(String id, UnaryOperator<Comment> how) {
    onSent.accept(change(id, old -> how.apply(old).withAnnounced(false)));
  }

  /**
   * Closes a comment for the person. Its unread messages are marked as read, so no agent gets them.
   */
  public void resolve(String id) {
    change(
        id,
        old ->
            old.with(old.thread().stream().map(Comment.Turn::asRead).toList(), true, old.after()));
  }

  public synchronized void delete(String id) {
    Comment gone = get(id);
    store(all.stream().filter(each -> each.number() != gone.number()).toList());

    // A picture that stays behind does no harm.
    Stream.of(gone.picture(), gone.after())
        .filter(path -> !path.isEmpty())
        .forEach(path -> new File(path).delete());
  }

  /** Adds the agent's answer. */
  public Comment answer(
      String id, @Nullable String words, boolean resolve, byte @Nullable [] jpeg) {
    return change(
        id,
        old ->
            old.with(
                words == null
                    ? old.thread()
                    : plus(old, new Comment.Turn(false, Text.cut(words, MOST_CHARACTERS), true)),
                old.resolved() || resolve,
                jpeg == null ? old.after() : picture(old.number() + "-after", jpeg)));
  }

  /** Clears each comment's tab id, since the ids are about to be used again. */
  public synchronized void forgetTabs() {
    if (all.stream().allMatch(comment -> comment.tab().isEmpty())) return;
    store(all.stream().map(Comment::withoutTab).toList());
  }

  public boolean hasUnread() {
    return !waiting().isEmpty();
  }

  /** The unread comments that no reply is carrying now. */
  public synchronized List<Comment> waiting() {
    return all.stream()
        .filter(comment -> comment.isUnread() && !inDelivery.contains(comment.number()))
        .toList();
  }

  /**
   * Takes as many unread comments as one reply holds. No other reply gets them until {@link
   * #settle}.
   */
  public synchronized List<Comment> takeUnread() {
    List<Comment> taken = new ArrayList<>();
    int length = 0;
    for (Comment comment : waiting()) {
      length += comment.describe().length();
      if (length > REPLY_CHARACTERS && !taken.isEmpty()) break;
      inDelivery.add(comment.number());
      taken.add(comment);
    }
    return taken;
  }

  /** Marks what was taken as read if the reply arrived, and otherwise leaves it for the next. */
  public synchronized void settle(List<Comment> taken, boolean arrived) {
    taken.forEach(comment -> inDelivery.remove(comment.number()));
    if (!arrived) return;
    for (Comment sent : taken) {
      update(
          sent,
          now -> {
            List<Comment.Turn> thread = new ArrayList<>(now.thread());
            for (int i = 0; i < sent.thread().size(); i++)
              // Unless it was edited meanwhile.
              if (thread.get(i).text().equals(sent.thread().get(i).text()))
                thread.set(i, thread.get(i).asRead());
            return now.with(thread, now.resolved(), now.after());
          });
    }
  }

  private static Comment.Turn fromPerson(String words) {
    if (words.length() > MOST_CHARACTERS)
      throw Failure.limit(
          "A comment holds at most " + MOST_CHARACTERS + " characters. Send it in parts.");
    return new Comment.Turn(true, words.strip(), false);
  }

  private static List<Comment.Turn> plus(Comment comment, Comment.Turn message) {
    return Stream.concat(comment.thread().stream(), Stream.of(message)).toList();
  }

  /** Updates a comment, unless the person has deleted it meanwhile. */
  public synchronized void update(Comment comment, UnaryOperator<Comment> how) {
    if (all.stream().anyMatch(each -> each.number() == comment.number())) change(comment.id(), how);
  }

  private synchronized Comment change(String id, UnaryOperator<Comment> how) {
    Comment changed = how.apply(get(id));
    store(all.stream().map(each -> each.number() == changed.number() ? changed : each).toList());
    return changed;
  }

  private String picture(String name, byte @Nullable [] jpeg) {
    if (jpeg == null) return "";
    Path path = pictures.resolve("c" + name + "-" + System.currentTimeMillis() + ".jpg");
    try {
      PrivateFiles.write(path, jpeg, false);
      return path.toString();
    } catch (IOException e) {
      throw notSaved(e);
    }
  }

  private void store(List<Comment> comments) {
    ObjectNode content = Json.object().put("last", lastNumber);
    content.set("comments", Json.array(comments, comment -> comment.saved(filter)));
    try {
      file.write(content);
    } catch (IOException e) {
      throw notSaved(e);
    }
    all = comments;
    onChange.run();
  }

  private static Failure notSaved(IOException e) {
    return new Failure(
        ErrorCode.NOT_SAVED,
        "The comment could not be saved ("
            + e.getMessage()
            + "). Free the disk or fix that folder, then try again.");
  }
}
