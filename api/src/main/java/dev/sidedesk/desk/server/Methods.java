package dev.sidedesk.desk.server;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.BuildVersion;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.desk.Status;
import dev.sidedesk.desk.owner.DeskEvents;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.PermissionsFile;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.PendingCall;
import dev.sidedesk.workflow.wake.AgentHost;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The socket's methods, for one client. Its reading thread calls {@link #receive}. */
final class Methods {
  private final Desk desk;
  private final Server.Host host;
  private final KeyedCalls keyed;
  private final Address address;

  /** The client's process id. */
  private final long peer;

  private final Map<String, ClientCall> running = new ConcurrentHashMap<>();
  private final Map<String, Consumer<Boolean>> unacknowledged = new HashMap<>();
  private final Set<String> subscribed = ConcurrentHashMap.newKeySet();
  private @Nullable Caller caller;
  private @Nullable Runnable unsubscribe;
  private boolean acknowledges;
  private boolean gone;

  /**
   * A call under way. One with a key goes on without its client, who may come back for the result.
   */
  private record ClientCall(Call call, boolean keyed) {}

  Methods(Desk desk, Server.Host host, KeyedCalls keyed, Address address, long peer) {
    this.peer = peer;
    this.desk = desk;
    this.host = host;
    this.keyed = keyed;
    this.address = address;
  }

  void receive(String line, Connection connection) {
    connection.begin();
    JsonNode message;
    try {
      message = Json.readRequest(line);
    } catch (Failure broken) {
      connection.answer(
          Rpc.error(
              NullNode.instance, Rpc.PARSE_ERROR, desk.outputFilter().text(broken.getMessage())),
          _ -> {});
      return;
    }
    JsonNode id = message.path("id");
    if (!message.path("method").isTextual() || id.isContainerNode()) {
      connection.answer(
          Rpc.error(
              id.isValueNode() ? id : NullNode.instance,
              Rpc.INVALID_REQUEST,
              "A message is one JSON object with \"method\", and \"id\" if it wants an answer."),
          _ -> {});
      return;
    }
    ObjectNode answer;
    try {
      answer = dispatch(message.get("method").asText(), id, message.path("params"), connection);
      if (answer == null) return;
    } catch (Failure | InvalidPathException wrong) {
      answer = Rpc.error(id, Rpc.INVALID_PARAMS, String.valueOf(wrong.getMessage()));
    }
    if (answer.get("error") instanceof ObjectNode error)
      answer.set("error", desk.outputFilter().json(error));
    connection.answer(id.isMissingNode() ? null : answer, _ -> {});
  }

  /** The answer to a request, or null for a call that is answered when it ends. */
  private @Nullable ObjectNode dispatch(
      String method, JsonNode id, JsonNode params, Connection connection) {
    if (method.equals("initialize")) return initialize(id, params);
    if (method.equals("ping")) return Rpc.result(id, Json.object());
    // It needs no handshake, so that any version can end any other.
    if (method.equals("stop")) {
      host.stop();
      return Rpc.result(id, Json.object().put("pid", ProcessHandle.current().pid()));
    }
    Caller who = method.equals("call") ? inThread(Json.optional(params, "thread")) : caller;
    if (who == null)
      return Rpc.error(
          id, Rpc.NOT_INITIALIZED, "Send \"initialize\" first, with protocol and cwd.");
    PendingCall pending =
        switch (method) {
          case "call" -> call(who, params);
          case "command" ->
              host.command(
                  who.cwd(),
                  who.env(),
                  Json.texts(params.path("arguments")),
                  Json.optional(params, "stdin"));
          case "announce" -> Announcement.to(who, params.path("waking").asBoolean(), desk.owners());
          default -> null;
        };
    if (pending == null) return answerAtOnce(method, id, params, who, connection);
    later(id, pending, method.equals("call") && params.hasNonNull("key"), connection);
    return null;
  }

  private PendingCall call(Caller who, JsonNode params) {
    String key = Json.optional(params, "key");
    JsonNode request = params.path("request");
    if (request instanceof ObjectNode object
        && params.path("inline").asBoolean()
        && request.path("action").asText().equals("screenshot")) object.put("inline", true);
    PendingCall pending =
        desk.submit(
            who,
            request,
            (parsed, start) ->
                key == null ? start.get() : keyed.once(who, key, request, parsed, start));
    return params.path("echo").asBoolean() ? desk.echoing(pending, request) : pending;
  }

  private ObjectNode answerAtOnce(
      String method, JsonNode id, JsonNode params, Caller who, Connection connection) {
    ObjectNode result = Json.object();
    switch (method) {
      case "status" -> {
        // The caller may keep its secrets in another folder, and the status must mask those too.
        desk.owners().secrets().learn(who.env());
        result = Status.of(desk, address.socket());
      }
      case "present" -> {
        boolean shown = host.present(who.env());
        if (shown && params.hasNonNull("folder"))
          desk.window()
              .showProject(desk.owners().openProject(who.resolve(params.get("folder").asText())));
        result.put("shown", shown);
      }
      case "subscribe" -> result = subscribe(params.path("events"), connection);
      case "cancel" -> {
        ClientCall target = running.get(params.path("id").toString());
        String why = "The call was cancelled. What it had done by then stays done.";
        if (target != null) target.call().deadline().cancel(new Failure(ErrorCode.CANCELLED, why));
        result.put("cancelled", target != null);
      }
      case "acknowledge" -> {
        Consumer<Boolean> arrived;
        synchronized (this) {
          arrived = unacknowledged.remove(params.path("id").toString());
        }
        if (arrived != null) arrived.accept(params.path("arrived").asBoolean(true));
      }
      default -> {
        String hint =
            Spelling.hint(method, List.of("initialize", "call", "subscribe", "cancel", "ping"));
        return Rpc.error(
            id, Rpc.NO_METHOD, "Unknown method " + Text.quote(method, 60) + "." + hint);
      }
    }
    return Rpc.result(id, result);
  }

  /**
   * The caller, in the Codex thread that a call names. It stays the same object otherwise, since
   * that keeps its calls in order.
   */
  private synchronized @Nullable Caller inThread(@Nullable String thread) {
    if (caller instanceof Caller who
        && thread != null
        && !thread.equals(who.env().get(AgentHost.THREAD))) {
      Map<String, String> env = new HashMap<>(who.env());
      env.put(AgentHost.THREAD, thread);
      caller = who.withEnv(env);
    }
    return caller;
  }

  private ObjectNode initialize(JsonNode id, JsonNode params) {
    ObjectNode about =
        Json.object()
            .put("protocol", BuildVersion.PROTOCOL)
            .put("version", BuildVersion.current())
            .put("pid", ProcessHandle.current().pid());
    if (params.path("protocol").asInt() != BuildVersion.PROTOCOL) {
      return Rpc.error(
          id,
          Rpc.OTHER_PROTOCOL,
          "This desk (version "
              + BuildVersion.current()
              + ") speaks protocol "
              + BuildVersion.PROTOCOL
              + ", not "
              + Text.cut(params.path("protocol").asText("none"), 20)
              + ". Use a matching client, or end the desk with `sidedesk serve stop`.",
          about);
    }
    String cwd = params.path("cwd").asText();
    if (!cwd.startsWith("/"))
      throw Failure.malformed("\"initialize\" needs \"cwd\", an absolute path.");
    // A client that sends no variables gets the desk's, less those that told of whoever started it.
    Map<String, String> env = new HashMap<>(desk.owners().env());
    env.keySet().removeAll(List.of("CLAUDE_PROJECT_DIR", "SIDEDESK_AGENT", Ceiling.VARIABLE));
    if (params.path("env").has("PATH")) env.clear();
    env.putAll(Json.textMap(params.path("env")));
    try {
      checkCeiling(params, env, Path.of(cwd));
    } catch (Failure refused) {
      ObjectNode data = Json.object().put("code", refused.code().wire());
      return Rpc.error(id, Rpc.NOT_PERMITTED, refused.getMessage(), data);
    }
    AgentHost.identify(peer, env, address);
    Caller who =
        Caller.of(
            Path.of(cwd), Json.optional(params, "owner"), Json.optional(params, "agent"), env);
    synchronized (this) {
      caller = who;
      acknowledges = params.path("acknowledges").asBoolean();
    }
    return Rpc.result(
        id, about.put("owner", who.owner()).put("socket", address.socket().toString()));
  }

  /** A client that has a ceiling of its own joins only a desk that keeps within it. */
  private void checkCeiling(JsonNode params, Map<String, String> env, Path cwd) {
    Ceiling clients =
        params.has("permissions")
            ? PermissionsFile.settled(Json.readRequest(params.get("permissions").asText()))
            : PermissionsFile.asked(env, cwd);
    Ceiling desks = desk.sandbox().ceiling();
    if (!desks.isWithin(clients))
      throw new Failure(
          ErrorCode.WIDER_CEILING,
          "The running desk allows more than this client's permissions file, so it was not joined. The desk's ceiling: "
              + desks
              + ". The person can run `sidedesk serve stop`, then `sidedesk serve --permissions FILE`.");
  }

  private ObjectNode subscribe(JsonNode events, Connection connection) {
    List<String> names = events.isTextual() ? List.of(events.asText()) : Json.texts(events);
    if (names.isEmpty())
      throw Failure.malformed(
          "\"subscribe\" needs \"events\", from: " + String.join(", ", DeskEvents.NAMES) + ".");
    for (String name : names) {
      if (!DeskEvents.NAMES.contains(name))
        throw Failure.malformed(
            "Unknown event " + Text.quote(name, 60) + "." + Spelling.hint(name, DeskEvents.NAMES));
    }
    subscribed.addAll(names);
    if (unsubscribe == null) {
      String owner = requireNonNull(caller).owner();
      unsubscribe =
          desk.owners()
              .events()
              .listen(event -> {
                if (subscribed.contains(event.name())
                    && (event.owner() == null || event.owner().equals(owner))) {
                  connection.event(Rpc.notification(event.name(), event.params()));
                }
              });
    }
    return Json.object().set("events", Json.array(new TreeSet<>(subscribed)));
  }

  private void later(JsonNode id, PendingCall pending, boolean hasKey, Connection connection) {
    ClientCall entry = new ClientCall(pending.call(), hasKey);
    running.put(id.toString(), entry);
    var _ =
        pending
            .answer()
            .thenAccept(answer -> {
              running.remove(id.toString(), entry);
              Consumer<Boolean> written = answer.arrived();
              Consumer<Boolean> displaced = null;
              synchronized (this) {
                if (acknowledges && !gone && !id.isMissingNode()) {
                  displaced = unacknowledged.put(id.toString(), answer.arrived());
                  written = _ -> {};
                }
              }
              if (displaced != null) displaced.accept(false);
              connection.answer(id.isMissingNode() ? null : Rpc.result(id, answer.json()), written);
            });
  }

  void clientGone() {
    if (unsubscribe != null) unsubscribe.run();
    Failure why = new Failure(ErrorCode.CANCELLED, "The caller went away.");
    for (ClientCall each : running.values()) if (!each.keyed()) each.call().deadline().cancel(why);
    List<Consumer<Boolean>> lost;
    synchronized (this) {
      gone = true;
      lost = List.copyOf(unacknowledged.values());
      unacknowledged.clear();
    }
    lost.forEach(arrived -> arrived.accept(false));
  }
}
