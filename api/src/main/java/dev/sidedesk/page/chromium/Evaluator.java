package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.StepScope;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.ScriptCall;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs scripts, and calls the injected ones, in a page's frames. */
final class Evaluator {
  private final PageSession session;
  private final Renderer renderer;
  private final FrameTree tree;
  private final Injected injected;
  private final ReentrantLock turn = new ReentrantLock();

  Evaluator(PageSession session, Renderer renderer, FrameTree tree, Injected injected) {
    this.session = session;
    this.renderer = renderer;
    this.tree = tree;
    this.injected = injected;
  }

  /** Runs an operation in every frame, without waiting. */
  void tellAll(String operation, ObjectNode arguments) {
    for (PageEngine.Frame frame : tree.all())
      if (tree.context(frame.id()) instanceof FrameTree.ExecutionContext context)
        session.tell(
            context.session(),
            "Runtime.evaluate",
            expression(context, injected.call(operation, arguments)));
  }

  static ObjectNode expression(FrameTree.ExecutionContext context, String source) {
    return Json.object()
        .put("expression", source)
        .put("uniqueContextId", context.unique())
        .put("silent", true);
  }

  @Nullable String evaluate(String frame, String source, boolean gesture) {
    session.check();
    return tree.context(frame) instanceof FrameTree.ExecutionContext context
        ? renderer
            .ask(
                context.session(),
                "Runtime.evaluate",
                expression(context, source).put("userGesture", gesture),
                Answers.Evaluation.class)
            .map(Answers.Evaluation::text)
            .orElse(null)
        : null;
  }

  /** Makes one call at a time. The page itself runs on between two. */
  Optional<ScriptCall.Result> inTurn(ScriptCall call, Function<String, @Nullable String> evaluate) {
    Deadline deadline = StepScope.deadline(2 * PageSession.PATIENCE);
    try {
      while (!turn.tryLock(100, TimeUnit.MILLISECONDS)) {
        deadline.check();
        if (deadline.passed()) throw session.late();
      }
    } catch (InterruptedException e) {
      throw new Failure(ErrorCode.CANCELLED, "The call was interrupted.");
    }
    try {
      return injected.result(call, evaluate.apply(injected.expression(call)));
    } finally {
      turn.unlock();
    }
  }

  /**
   * Runs an agent's script in the top frame, and gives the text of the expression {@code
   * afterwards}.
   */
  @Nullable String script(String source, String afterwards) {
    if (renderer.isLeaving())
      throw new Failure(
          ErrorCode.BUSY,
          "The page is on its way to another document, so the script was not run. Wait for it with \"wait_for\".");
    String whole =
        "try { %1$s.keep(%1$s.evaluate(%2$s), false); } catch (thrown) { %1$s.keep(thrown, true); }\n"
            .formatted(injected.name(), Json.write(TextNode.valueOf(source)));
    // It has been sent before any navigation that it starts, so it is answered.
    return session
        .ask(
            "Runtime.evaluate",
            Json.object()
                .put("expression", whole + afterwards)
                .put("userGesture", true)
                .put("allowUnsafeEvalBlockedByCSP", true),
            Answers.Evaluation.class)
        .text();
  }
}
