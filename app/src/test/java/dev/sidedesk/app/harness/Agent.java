package dev.sidedesk.app.harness;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.PlainJson;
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
public final class Agent implements AutoCloseable {
  private final TestDesk desk;
  private final Link link;
  public final String owner;
  private int ids;

  /** The engine that pages open on. */
  public String engine = "webview";

  /** The id of the first page that a test opens, in which {@link #act} works. */
  public String tab = "w1";

  /**
   * Set where the owner has had pages before, so that the next {@link #open} gives {@link #tab} its
   * id.
   */
  boolean awaitsTab;

  /** A reply, with the assertions that most tests make. */
  public record Got(JsonNode json) {
    public String text() {
      return json.path("text").asText();
    }

    public String get(String field) {
      return json.path(field).asText();
    }

    public String snapshot() {
      return get("snapshot");
    }

    public Got ok() {
      assertThat(json.path("ok").asBoolean()).as(text()).isTrue();
      return this;
    }

    public Got failed(String code) {
      assertThat(json.path("error").path("code").asText()).as(text()).isEqualTo(code);
      assertThat(json.path("ok").asBoolean()).isFalse();
      return this;
    }

    public Got says(String... parts) {
      assertThat(text()).contains(parts);
      return this;
    }

    public Got omits(String... parts) {
      assertThat(json.toString()).doesNotContain(parts);
      assertThat(text()).doesNotContain(parts);
      return this;
    }

    /** The ref that the outline gives before this role and name. */
    public String ref(String meaning) {
      Matcher match = Pattern.compile("(e\\d+) " + Pattern.quote(meaning)).matcher(snapshot());
      assertThat(match.find()).as("%s in %s", meaning, snapshot()).isTrue();
      return match.group(1);
    }
  }

  public Agent(TestDesk desk, String owner) {
    this.desk = desk;
    this.owner = owner;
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

  public static String json(String form, Object... texts) {
    return texts.length == 0
        ? form.replace('`', '"')
        : String.format(
            form.replace('`', '"'),
            Stream.of(texts).map(text -> PlainJson.write(text.toString())).toArray());
  }

  /** Sends a request without waiting, and returns its id. */
  public int send(String method, String params) {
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

  public void sendLine(String line) {
    try {
      link.send(line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public JsonNode receive() {
    try {
      return Json.read(
          requireNonNull(
              TestDesk.inBackground(link::receive).get(100, TimeUnit.SECONDS), "the desk hung up"));
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      throw new AssertionError(e);
    }
  }

  public Got reply() {
    return new Got(receive().path("result"));
  }

  public int start(String fields, Object... texts) {
    return send("call", "{\"request\":{" + json(fields, texts) + "}}");
  }

  public Got call(String fields, Object... texts) {
    start(fields, texts);
    return reply();
  }

  /** Interacts with a tab. */
  public Got on(String id, String fields, Object... texts) {
    return call(
        "`action`:`interact`,`tab`:`" + id + "`" + (fields.isEmpty() ? "" : "," + fields), texts);
  }

  public Got act(String fields, Object... texts) {
    return on(tab, fields, texts);
  }

  public Got click(String target) {
    return act("`click`:%s", target);
  }

  public Got type(String target, String text) {
    return act("`into`:%s,`type`:%s", target, text);
  }

  public String script(String source) {
    return act("`script`:%s", source).ok().json().path("value").toString().replace('"', '\'');
  }

  public Got screenshot(String fields, Object... texts) {
    return call(
        "`action`:`screenshot`,`tab`:`" + tab + "`" + (fields.isEmpty() ? "" : "," + fields),
        texts);
  }

  public Got open(String url) {
    Got opened =
        call("`action`:`open`,`kind`:`browser`,`engine`:%s,`url`:%s,`timeout`:60", engine, url);
    if (awaitsTab && opened.json().path("ok").asBoolean()) {
      tab = opened.get("tab");
      awaitsTab = false;
    }
    return opened;
  }

  /** Opens a page of the project with this content. */
  public Got page(String html) {
    return open(desk.write("page-" + Text.token() + ".html", "<!doctype html>" + html).toString())
        .ok();
  }

  public Got terminal(String command) {
    return call("`action`:`open`,`kind`:`terminal`,`command`:%s", command);
  }

  public Got shell() {
    return terminal("bash").ok();
  }

  public Got run(String command) {
    return on("t1", "`run`:%s", command);
  }

  /** Closes the owner's tabs and hangs up. */
  public void finish() {
    closeTabs(tabs());
    close();
  }

  /** The ids of the owner's open tabs. */
  public List<String> tabs() {
    return call("`action`:`list`")
        .json()
        .path("tabs")
        .valueStream()
        .map(each -> each.path("tab").asText())
        .toList();
  }

  void closeTabs(List<String> tabs) {
    if (!tabs.isEmpty()) call("`action`:`close`,`tabs`:" + Json.array(tabs));
  }

  @Override
  public void close() {
    link.close();
  }
}
