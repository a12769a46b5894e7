package dev.sidedesk.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.app.intent.Intent;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Reply;
import dev.sidedesk.record.journal.Journal;
import dev.sidedesk.record.journal.Report;
import dev.sidedesk.security.secret.FileFilter;
import dev.sidedesk.security.secret.KnownSecrets;
import dev.sidedesk.security.secret.Secrets;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The commands for secrets, intents and reports. */
record RecordCommands(CommandLine line, Console console, Map<String, String> env) {
  interface Work {
    ObjectNode reply() throws IOException;
  }

  /** Prints a command's reply, and returns its exit code. */
  int print(Work work) throws IOException {
    ObjectNode reply;
    try {
      reply = work.reply();
    } catch (Failure failure) {
      if (failure.is(ErrorCode.MALFORMED)) throw failure;
      reply = Reply.failed(failure).json();
    }
    reply = new KnownSecrets().learn(env).filter().json(reply);
    return LocalCommands.print(reply, line.has("--json"), console);
  }

  private Caller caller() {
    return Caller.of(
        Path.of(System.getProperty("user.dir")),
        line.options().get("--as"),
        line.options().get("--agent"),
        env);
  }

  static ObjectNode said(String text) {
    return Json.object().put("ok", true).put("text", text);
  }

  /** A value from the terminal with no echo, or from standard input less one final line break. */
  // JDK 25 gives no console where the input is not a terminal.
  @SuppressWarnings("SystemConsoleNull")
  private String value(String prompt) throws IOException {
    java.io.Console terminal = System.console();
    if (terminal != null)
      return new String(requireNonNullElse(terminal.readPassword("%s: ", prompt), new char[0]));
    return Text.withoutByteOrderMark(new String(console.in().readNBytes(100_000), UTF_8))
        .replaceFirst("\r?\n\\z", "");
  }

  ObjectNode key() throws IOException {

    if (!line.operands().isEmpty())
      throw Failure.malformed(
          "Usage: sidedesk key < FILE. A key on the command line would be seen by other programs.");
    Secrets.of(env).saveKey(value("OpenRouter key"));
    return said("Saved the key. It is sent to OpenRouter only.");
  }

  ObjectNode secret() throws IOException {

    Secrets secrets = Secrets.of(env);
    if (line.operands().size() > 1
        || (line.operands().isEmpty() && (line.has("--site") || line.has("--forget"))))
      throw Failure.malformed("Usage: sidedesk secret [NAME [--site HOST] < FILE | --forget NAME]");
    if (line.operands().isEmpty()) {
      List<String> names = new ArrayList<>();
      for (Secrets.Secret each : secrets.all())
        names.add(each.name() + (each.site().isEmpty() ? "" : " (only on " + each.site() + ")"));
      secrets.unreadable().forEach(name -> names.add(name + " (cannot be read; save it again)"));
      return said(names.isEmpty() ? "No secrets are saved." : String.join("\n", names));
    }
    String name = line.operands().getFirst();
    if (!line.has("--forget"))
      secrets.save(name, value("Value of " + name), line.options().getOrDefault("--site", ""));
    else if (!secrets.forget(name))
      throw new Failure(ErrorCode.NO_SECRET, "There is no secret " + name + ".");
    return said(
        line.has("--forget")
            ? "Forgot " + name + "."
            : "Saved. Type it as {{secret:" + name + "}}.");
  }

  ObjectNode intent() throws IOException {

    String words = String.join(" ", line.operands());
    if (words.isBlank() != line.has("--plan"))
      throw Failure.malformed("Usage: sidedesk do INTENT, or sidedesk do --plan FILE.");
    Path saved =
        line.has("--plan") ? caller().resolve(line.options().getOrDefault("--plan", "")) : null;
    List<String> allowed =
        line.has("--allow")
            ? List.of(line.options().getOrDefault("--allow", "").split("\0"))
            : List.of();
    PrintStream progress = new PrintStream(console.err(), true, UTF_8);
    return new Intent(
            new Intent.Invocation(
                words, saved, allowed, line.has("--dry-run"), line.has("--stepwise")),
            caller(),
            progress::println)
        .run();
  }

  ObjectNode report() throws IOException {

    Path folder = Home.of(env).owner(caller().owner());
    List<String> problems = new ArrayList<>();
    List<JsonNode> calls = new Journal(folder, problems::add).entries();
    if (calls.isEmpty())
      throw new Failure(
          ErrorCode.NO_JOURNAL,
          "The owner "
              + Text.quote(caller().owner(), 200)
              + " has made no calls."
              + Text.join("", problems, problem -> " " + problem));
    // A secret may have been saved after the calls that show it.
    KnownSecrets secrets = new KnownSecrets().learn(env);
    calls.replaceAll(call -> secrets.filter().json((ObjectNode) call));
    String title = "The journal of " + caller().owner();
    String evidence = "A journal has no expected result.";
    Path path =
        new Report(title, Json.object(), calls, Report.NOT_CHECKED, evidence)
            .write(folder, new FileFilter(UnaryOperator.identity()));
    return said(Text.join("", problems, problem -> problem + "\n")
            + "Report of "
            + Text.count(calls.size(), "call")
            + ": "
            + path)
        .put("path", path.toString());
  }
}
