package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.record.journal.Journal;
import dev.sidedesk.security.secret.KnownSecrets;
import dev.sidedesk.security.secret.Redactor;
import dev.sidedesk.tab.Call;

/**
 * Keeps an owner's typed passwords out of its journal and its record of steps. Replies keep them,
 * since a password such as "admin" is often a word of the page as well.
 */
public final class OwnerRedaction {
  private final Journal journal;
  private final KnownSecrets secrets;
  private final Redactor passwords = new Redactor();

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
    journal.add(
        masked(request, call),
        Json.object()
            .<ObjectNode>setAll(reply)
            .put("text", passwords.apply(reply.path("text").asText())));
  }
}
