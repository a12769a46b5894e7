package dev.sidedesk.workflow.flow;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;

/** The statements of an exported test, and what its user should know of them. */
final class TestBody {
  private final List<String> lines = new ArrayList<>();
  private final SequencedSet<String> remarks = new LinkedHashSet<>();
  private int variables;
  private boolean mayClose;

  /**
   * Says whether the page may close under the calls that follow, which Playwright takes for an
   * error.
   */
  void setMayClose(boolean closes) {
    mayClose = closes;
  }

  void line(String statement) {
    lines.add(statement);
  }

  void await(String expression) {
    line(
        "await "
            + expression
            + (mayClose
                ? ".catch((error) => expect(page.isClosed(), error.message).toBe(true))"
                : "")
            + ";");
  }

  /** A name that no other variable has. */
  String variable(String stem) {
    return stem + ++variables;
  }

  void remark(String sentence) {
    remarks.add(sentence);
  }

  List<String> lines() {
    return lines;
  }

  Collection<String> remarks() {
    return remarks;
  }
}
