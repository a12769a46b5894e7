package dev.sidedesk.tab;

import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.record.history.StepLog;
import dev.sidedesk.security.secret.FileFilter;
import dev.sidedesk.security.secret.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The part of an owner that its tabs and the workflows use. Every method may be called from any
 * thread, and none waits long.
 */
public interface TabOwner {
  String name();

  /** The project's folder. */
  Path root();

  /** The folder for what the owner keeps on disk. */
  Path folder();

  List<Tab> tabs();

  Optional<Tab> find(String id);

  /** Tells the views that something which they show has changed. */
  void changed();

  /** Writes what a restart needs, soon. */
  void save();

  /** Writes what a restart needs before it returns. */
  void saveNow();

  /** Records what the person did in a tab. The words are asked for only when the agent is told. */
  void personDid(Tab tab, Supplier<String> words);

  /** Gives an id to a tab that another one opened, and lists it. */
  <T extends Tab> T adopt(Kind kind, Function<String, T> make);

  /** Closes a tab, keeping the reason for whoever asks for it later. */
  void close(Tab tab, String why);

  /** Adds a sentence to the owner's next report. */
  void notice(String sentence);

  /** Notes that this tab's script has frozen the desk, which is about to restart. */
  void blameForFreeze(Tab tab);

  /** Keeps a password that was typed out of the journal. */
  void keepOffRecord(String password);

  /** What masks any text of the owner's on its way into a file. */
  FileFilter fileFilter();

  /**
   * The values of a flow's secrets that were taken from its steps. They serve until the desk ends,
   * where no saved secret has the name.
   */
  Map<String, Secrets.Secret> unsavedSecrets();

  /** The record of steps. */
  StepLog steps();

  /** Sends a call of the person's down the desk's route. */
  CompletableFuture<FinishedReply> submit(Request request);
}
