package dev.sidedesk.page.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of DevTools' answers that we read, under the protocol's names. */
final class Answers {
  private Answers() {}

  record RemoteObject(@Nullable JsonNode value, @Nullable String objectId) {}

  record Evaluation(RemoteObject result) {
    /** Null where the expression threw, as it does in a frame that runs no scripts. */
    @Nullable String text() {
      return result.value() instanceof JsonNode value ? value.textValue() : null;
    }
  }

  record ResolvedNode(RemoteObject object) {}

  record FrameOwner(long backendNodeId) {}

  record NavigationEntry(int id, String url, String title) {}

  record NavigationHistory(int currentIndex, List<NavigationEntry> entries) {
    /** The blank page that a tab starts with is no part of its history. */
    int first() {
      return !entries.isEmpty() && entries.getFirst().url().equals("about:blank") ? 1 : 0;
    }
  }

  record Screenshot(String data) {}

  record BrowserVersion(String product) {}

  record CreatedContext(String browserContextId) {}

  record CreatedTarget(String targetId) {}

  record ResponseBody(String body, boolean base64Encoded) {
    byte[] bytes() {
      return base64Encoded ? Base64.getDecoder().decode(body) : body.getBytes(UTF_8);
    }
  }

  record BrowserCookie(
      String name,
      String value,
      String domain,
      String path,
      double expires,
      boolean secure,
      boolean httpOnly,
      boolean session,
      @Nullable String sameSite,
      @Nullable JsonNode partitionKey) {}

  record BrowserCookies(List<BrowserCookie> cookies) {}

  record Window(int windowId) {}

  record AddedScript(String identifier) {}
}
