package dev.sidedesk.call.operation;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** Replaces a tab's logpoints. */
public record Watch(
    @Doc(
            value =
                "Logpoints, in place of the tab's earlier ones; [] lifts them. Each has at (FILE:LINE) and log (an expression). It is logged each time that the line is reached, before the line runs, in the page or in a Node or Python server that up started. Replies have the values in watched.",
            brief = "Logpoints {at: FILE:LINE, log: expression}, in page or server; [] lifts",
            on = Kind.BROWSER)
        ArrayNode watch)
    implements PageOperation {
  private static final int MOST = 20;

  public record Logpoint(
      @Doc("It is FILE:LINE.") String at, @Doc("It is an expression.") String log) {
    public String file() {
      return at.strip().replaceFirst(":\\d+(:\\d+)?$", "");
    }

    public int line() {
      return Integer.parseInt(at.strip().substring(file().length()).split(":", -1)[1]);
    }

    private Logpoint validated() {
      Step.require(
          at.strip().matches(".*[^:\\d].*?:[1-9]\\d{0,6}(:\\d+)?") && !file().isBlank(),
          "\"at\" is a file and a line from 1, such as src/cart.js:14.");
      Step.require(
          !log.isBlank() && log.length() <= 2000,
          "\"log\" is an expression of up to 2,000 characters, such as total.");
      return this;
    }
  }

  public List<Logpoint> points() {
    return Binder.items(
        "watch",
        watch,
        json -> {
          Step.require(
              json.isObject(),
              "A watch is an object, such as {\"at\":\"src/cart.js:14\",\"log\":\"total\"}.");
          return Binder.bind(Logpoint.class, (ObjectNode) json).validated();
        });
  }

  @Override
  public String describe() {
    return "set watches";
  }

  @Override
  public void validate(Step step) {
    Step.require(points().size() <= MOST, "\"watch\" takes up to " + MOST + " lines.");
  }

  @Override
  public List<Need> needs() {
    return points().stream().<Need>map(point -> new Need.File(point.file())).toList();
  }
}
