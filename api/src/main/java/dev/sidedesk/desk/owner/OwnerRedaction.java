package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.record.journal.Journal;
import dev.sidedesk.security.secret.FileFilter;
import dev.sidedesk.security.secret.KnownSecrets;
import dev.sidedesk.security.secret.Redactor;
import dev.sidedesk.tab.Call;

/**
 * Keeps an owner's typed passwords out of its record of steps, and those and all other credentials
 * out of its files. Replies keep them, since a password such as "admin" is often a word of the page
 * as well.
 */
public final class OwnerRedaction {
  /**
   * More than the journal keeps of either end of a text, so that no cut lies within a credential
   * that it keeps.
   */
  private static final int MASKED_CHARACTERS = 5000;

  private final Journal journal;
  private final KnownSecrets secrets;
  private final Redactor passwords = new Redactor();
  private final FileFilter files = new FileFilter(this::forRecord);

  OwnerRedaction(Journal journal, KnownSecrets secrets) {
    this.journal = journal;
    this.secrets = secrets;
  }

  void keepOffRecord(String password) {
    passwords.hide(password, SecretTexts.PASSWORD);
  }

  /** The text without secrets or passwords. */
  String forRecord(String text) {
    return passwords.apply(secrets.apply(text));
  }

  FileFilter files() {
    return files;
  }

  /** A call as it may be recorded, once {@code call} has run as much of it as it will. */
  public JsonNode masked(JsonNode request, Call call) {
    return Json.mapValues(
        SecretTexts.map(request, text -> call.mayRecord(text) ? text : leftOut(text)),
        this::forRecord);
  }

  private String leftOut(String text) {
    return passwords.apply(text).strip().equals(SecretTexts.PASSWORD)
        ? text
        : SecretTexts.NOT_RECORDED;
  }

  /** Journals a call whose reply has been through the output filter. */
  public void record(JsonNode request, ObjectNode reply, Call call) {
    // The request comes first, as it may show a value to be a credential that the reply has bare.
    JsonNode masked =
        files.json(
            Json.mapValues(masked(request, call), text -> Text.cut(text, MASKED_CHARACTERS)));
    journal.add(
        masked,
        Json.object()
            .<ObjectNode>setAll(reply)
            .put(
                "text",
                files.apply(
                    Text.cutMiddle(reply.path("text").asText(), 2 * MASKED_CHARACTERS, ""))));
  }
}
