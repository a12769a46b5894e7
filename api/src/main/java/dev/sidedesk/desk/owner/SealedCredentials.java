package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.security.secret.CredentialShapes;
import dev.sidedesk.security.secret.FileFilter;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The credentials that an owner's open tabs need after a restart, such as a token in an address.
 * They lie with the site's storage, and the file of tabs only refers to them.
 */
final class SealedCredentials {

  private static final Pattern REFERENCE = Pattern.compile("\\(credential\\)#(\\p{XDigit}{12})");

  private final StateFile file;
  private final FileFilter filter;
  private JsonNode values;

  SealedCredentials(Path ownersFolder, FileFilter filter, Consumer<String> onProblem) {
    file =
        new StateFile(
            ownersFolder.resolve("storage").resolve("tab-credentials.json"),
            StoredFormat.TAB_CREDENTIALS,
            onProblem);
    this.filter = filter;
    values = file.read().get("values") instanceof ObjectNode saved ? saved : Json.object();
  }

  /** The tabs with a reference in place of each credential. Those of earlier tabs are dropped. */
  synchronized JsonNode seal(JsonNode tabs) {
    ObjectNode now = Json.object();
    JsonNode sealed =
        filter.mapCredentials(
            tabs,
            (_, value) -> {
              // Random, since a short value could be guessed from a digest.
              String key =
                  Stream.of(now, values)
                      .flatMap(JsonNode::propertyStream)
                      .filter(each -> each.getValue().asText().equals(value))
                      .map(Map.Entry::getKey)
                      .findFirst()
                      .orElseGet(() -> Text.token().substring(0, 12));
              now.put(key, value);
              return CredentialShapes.MASK + "#" + key;
            });
    if (!now.equals(values)) file.save(Json.object().set("values", now));
    values = now;
    return sealed;
  }

  synchronized JsonNode unseal(JsonNode tabs) {
    return Json.mapValues(
        tabs,
        text ->
            REFERENCE
                .matcher(text)
                .replaceAll(found ->
                    Matcher.quoteReplacement(
                        values.path(found.group(1)).asText(CredentialShapes.MASK))));
  }
}
