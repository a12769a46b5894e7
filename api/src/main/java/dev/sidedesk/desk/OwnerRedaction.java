package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.journal.Journal;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.secret.Redactor;
import dev.sidedesk.secret.Secrets;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps secrets out of all that leaves an owner, and typed passwords out of its journal too. */
final class OwnerRedaction {
  private final Journal journal;
  private final Redactor secrets = new Redactor();

  // Replies keep these: a password such as "admin" is often a word of the page as well.
  private final Redactor passwords = new Redactor();

  OwnerRedaction(Journal journal) {
    this.journal = journal;
  }

  /** Reads the secrets again, since another process saves them. */
  void learn(Map<String, String> env) {
    Secrets saved = Secrets.of(env);
    saved.all().forEach(secret -> secrets.hide(secret.value(), secret.placeholder()));
    Stream.of(saved.key().orElse(""), env.getOrDefault("OPENROUTER_API_KEY", ""))
        .filter(key -> key.length() > 11)
        .forEach(key -> secrets.hide(key, "(key)"));
  }

  void keepOffRecord(String password) {
    passwords.hide(password, "(password)");
  }

  String redact(String text) {
    return secrets.apply(text);
  }

  /** Redacts some fields in place. Ids and numbers stay, however short a secret is. */
  ObjectNode redact(ObjectNode json, String... fields) {
    Stream.of(fields)
        .filter(json::has)
        .forEach(field -> json.set(field, Json.mapText(json.get(field), secrets)));
    return json;
  }

  JsonNode masked(JsonNode request) {
    return Json.mapText(request, text -> passwords.apply(secrets.apply(text)));
  }

  /** Journals a call whose reply is redacted already. */
  void record(JsonNode request, ObjectNode reply) {
    journal.add(
        masked(request),
        Json.object()
            .<ObjectNode>setAll(reply)
            .put("text", passwords.apply(reply.path("text").asText())));
  }
}
