package dev.sidedesk.app;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.PlainJson;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A socket client. Calls are written as JSON with backticks for quotes, and %s for text that is
 * quoted for them.
 */
final class Agent implements AutoCloseable {
  private final TestDesk desk;
  private final Link link;
  private int ids;

  /** The engine that pages open on. */
  String engine = "webview";

  /** A reply, with the assertions that most tests make. */
  record Got(JsonNode json) {
    String text() {
      return json.path("text").asText();
    }

    String get(String field) {
      return json.path(field).asText();
    }

    String snapshot() {
      return get("snapshot");
    }

    Got ok() {
      assertThat(json.path("ok").asBoolean()).as(text()).isTrue();
      return this;
    }

    Got failed(String code) {
      assertThat(json.path("error").path("code").asText()).as(text()).isEqualTo(code);
      assertThat(json.path("ok").asBoolean()).isFalse();
      return this;
    }

    Got says(String... parts) {
      assertThat(text()).contains(parts);
      return this;
    }

    Got omits(String... parts) {
      assertThat(json.toString()).doesNotContain(parts);
      assertThat(text()).doesNotContain(parts);
      return this;
    }

    /** The ref that the outline gives before this role and name. */
    String ref(String meaning) {
      Matcher match = Pattern.compile("(e\\d+) " + Pattern.quote(meaning)).matcher(snapshot());
      assertThat(match.find()).as("%s in %s", meaning, snapshot()).isTrue();
      return match.group(1);
    }
  }

  Agent(TestDesk desk, String owner) {
    this.desk = desk;
    try {
      link =
          requireNonNull(
              Link.join(
                  desk.address(),
                  Map.of(
                      "protocol",
                      1,
                      "cwd",
                      desk.project.toString(),
                      "owner",
                      owner,
                      "env",
                      desk.env)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String json(String form, Object... texts) {
    return texts.length == 0
        ? form.replace('`', '"')
        : String.format(
            form.replace('`', '"'),
            Stream.of(texts).map(text -> PlainJson.write(text.toString())).toArray());
  }

  /** Sends a request without waiting, and returns its id. */
  int send(String method, String params) {
    sendLine(
        "{\"jsonrpc\":\"2.0\",\"id\":"
            + ++ids
            + ",\"method\":\""
            + method
            + "\",\"params\":"
            + params.replace("\n", " ")
            + "}");
    return ids;
  }

  void sendLine(String line) {
    try {
      link.send(line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  JsonNode receive() {
    try {
      return Json.read(
          requireNonNull(
              TestDesk.inBackground(link::receive).get(100, TimeUnit.SECONDS), "the desk hung up"));
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      throw new AssertionError(e);
    }
  }

  Got reply() {
    return new Got(receive().path("result"));
  }

  int start(String fields, Object... texts) {
    return send("call", "{\"request\":{" + json(fields, texts) + "}}");
  }

  Got call(String fields, Object... texts) {
    start(fields, texts);
    return reply();
  }

  /** Interacts with a tab. */
  Got on(String tab, String fields, Object... texts) {
    return call(
        "`action`:`interact`,`tab`:`" + tab + "`" + (fields.isEmpty() ? "" : "," + fields), texts);
  }

  Got act(String fields, Object... texts) {
    return on("w1", fields, texts);
  }

  Got click(String target) {
    return act("`click`:%s", target);
  }

  Got type(String target, String text) {
    return act("`into`:%s,`type`:%s", target, text);
  }

  String script(String source) {
    return act("`script`:%s", source).ok().json().path("value").toString().replace('"', '\'');
  }

  Got open(String url) {
    return call("`action`:`open`,`kind`:`browser`,`engine`:%s,`url`:%s,`timeout`:60", engine, url);
  }

  /** Opens a page of the project with this content. */
  Got page(String html) {
    return open(desk.write("page-" + Text.token() + ".html", "<!doctype html>" + html).toString())
        .ok();
  }

  Got terminal(String command) {
    return call("`action`:`open`,`kind`:`terminal`,`command`:%s", command);
  }

  Got shell() {
    return terminal("bash").ok();
  }

  Got run(String command) {
    return on("t1", "`run`:%s", command);
  }

  /** Closes the owner's tabs and hangs up. */
  void finish() {
    List<String> tabs =
        call("`action`:`list`")
            .json()
            .path("tabs")
            .valueStream()
            .map(tab -> tab.path("tab").asText())
            .toList();
    if (!tabs.isEmpty()) call("`action`:`close`,`tabs`:" + Json.array(tabs));
    close();
  }

  @Override
  public void close() {
    link.close();
  }
}
