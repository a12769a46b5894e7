package dev.sidedesk.tab;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.history.StepLog;
import dev.sidedesk.history.StepRecord;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * What a tab needs of its owner. Every method may be called from any thread, and none waits long.
 */
public interface Project {
  String name();

  /** The project's folder. */
  Path root();

  /** The folder for what the owner keeps on disk. */
  Path folder();

  List<Tab> tabs();

  /** Something that views show has changed. */
  void changed();

  /** Something that a restart needs has changed; it is written soon. */
  void save();

  /** The same, written before this returns. */
  void saveNow();

  void log(Activity activity);

  /** Records what the person did in a tab. The words are asked for only when the agent is told. */
  void personDid(Tab tab, Supplier<String> words);

  /** Gives an id to a tab that another one opened, and lists it. */
  <T extends Tab> T adopt(Kind kind, Function<String, T> make);

  /** Closes a tab, keeping the reason for whoever asks for it later. */
  void close(Tab tab, String why);

  /** Adds a sentence to the owner's next report. */
  void notice(String sentence);

  /** Keeps a password that was typed out of the journal. */
  void keepOffRecord(String password);

  /** The record of steps. This default keeps none. */
  @Internal
  default StepLog steps() {
    return new StepLog(UnaryOperator.identity(), UnaryOperator.identity(), _ -> {});
  }

  /** Records an agent's step. */
  @Internal
  default void record(StepRecord step) {
    log(new Activity(step.time(), step.tab(), step.words(), step.problem(), step.where()));
  }

  /** Sends a call down the desk's route, and gives its reply. */
  @Internal
  default CompletableFuture<ObjectNode> submit(Caller caller, ObjectNode request) {
    return CompletableFuture.completedFuture(
        Reply.failed(new Failure(ErrorCode.NO_DESK, "This project belongs to no desk.")).json());
  }
}
