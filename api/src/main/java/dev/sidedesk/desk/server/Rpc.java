package dev.sidedesk.desk.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;

/** The messages and error codes of JSON-RPC 2.0. */
public final class Rpc {
  private Rpc() {}

  public static final int PARSE_ERROR = -32700;
  public static final int INVALID_REQUEST = -32600;
  public static final int NO_METHOD = -32601;
  public static final int INVALID_PARAMS = -32602;
  static final int NOT_INITIALIZED = -32002;
  static final int OTHER_PROTOCOL = -32001;
  static final int NOT_PERMITTED = -32003;

  private static ObjectNode message() {
    return Json.object().put("jsonrpc", "2.0");
  }

  public static ObjectNode result(JsonNode id, JsonNode result) {
    return message().<ObjectNode>set("id", id).set("result", result);
  }

  public static ObjectNode error(JsonNode id, int code, String words) {
    return message()
        .<ObjectNode>set("id", id)
        .set("error", Json.object().put("code", code).put("message", Text.clean(words)));
  }

  public static ObjectNode error(JsonNode id, int code, String words, JsonNode data) {
    ObjectNode message = error(id, code, words);
    message.withObjectProperty("error").set("data", data);
    return message;
  }

  public static ObjectNode notification(String method, JsonNode params) {
    return message().put("method", method).set("params", params);
  }
}
