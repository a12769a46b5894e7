package dev.sidedesk.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.app.host.Doctor;
import dev.sidedesk.app.host.Hook;
import dev.sidedesk.app.host.HostSetup;
import dev.sidedesk.app.launch.CommandLink;
import dev.sidedesk.app.launch.DeskProcess;
import dev.sidedesk.app.launch.Heap;
import dev.sidedesk.app.launch.LoginShell;
import dev.sidedesk.app.launch.Sessions;
import dev.sidedesk.app.mcp.McpServer;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Spelling;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.Request;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.BuildVersion;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.client.Unreachable;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.Reach;
import dev.sidedesk.security.permission.SavedCeiling;
import dev.sidedesk.security.relay.Relay;
import dev.sidedesk.security.secret.KnownSecrets;
import dev.sidedesk.terminal.keeper.Keeper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The commands that run in the caller's own process, and what a call does when no desk is running.
 */
public final class LocalCommands {
  private LocalCommands() {}

  public static int run(List<String> arguments, Console console, Map<String, String> env)
      throws IOException {
    boolean json = CommandLine.asksForJson(arguments);
    try {
      CommandLine line = CommandLine.parse(arguments);
      if (line.has("--help")) return print(Help.usage(), console);
      if (line.has("--version")) return print("sidedesk " + BuildVersion.current(), console);
      Path folder = folderIn(line, env);
      if (folder == null && !line.words().isEmpty()) return run(line, console, env);
      line.refuseOptionsBut(_ -> false);
      return new DeskCommands(console, env, json).bringForward(folder);
    } catch (Failure failure) {
      return refuse(failure, console, env, json);
    } catch (IOException e) {
      return console.refuse(
          e instanceof Unreachable known ? known.code() : "unreachable",
          e instanceof Unreachable ? String.valueOf(e.getMessage()) : e.toString(),
          json);
    }
  }

  /**
   * The folder that the line names or, with no words, the git checkout that it was given in. A
   * command's name is never a folder.
   */
  private static @Nullable Path folderIn(CommandLine line, Map<String, String> env) {
    if (line.words().size() > 1 || Subcommand.named(line.name()) != null) return null;
    Caller here =
        Caller.of(
            Path.of("").toAbsolutePath(), null, null, Map.of("HOME", Home.user(env).toString()));
    if (line.words().isEmpty())
      return Files.exists(here.root().resolve(".git")) ? here.root() : null;
    Path named = here.resolve(line.name());
    if (Files.isDirectory(named)) return named;
    if (line.name().matches("[.~].*|.*/.*"))
      throw new Failure(ErrorCode.NO_FOLDER, "There is no folder " + named + " to open.");
    return null;
  }

  private static int run(CommandLine line, Console console, Map<String, String> env)
      throws IOException {
    Subcommand command = line.command();
    boolean json = line.has("--json");
    if (!line.operands().isEmpty()
        && Set.of(
                Subcommand.MCP,
                Subcommand.DOCTOR,
                Subcommand.HOOK,
                Subcommand.KEEPER,
                Subcommand.LAUNCH,
                Subcommand.REFERENCE)
            .contains(command))
      throw Failure.malformed(
          "`sidedesk " + command.word() + "` takes no further words. See sidedesk --help.");
    RecordCommands records = new RecordCommands(line, console, env);
    return switch (command) {
      case HELP -> print(Help.usage(), console);
      case REFERENCE -> print(Help.reference().stripTrailing(), console);
      case KEY -> records.print(records::key);
      case SECRET -> records.print(records::secret);
      case DO -> records.print(records::intent);
      case REPORT -> records.print(records::report);
      case SERVE -> serve(line, new DeskCommands(console, env, json), env);
      case SETUP -> {
        String changes =
            HostSetup.run(String.join(" ", line.operands()), line.has("--remove"), env);
        yield print(RecordCommands.said(changes), json, console);
      }
      case KEEPER -> {
        Sessions.leaveStarters();
        Heap.keepSmall();
        Keeper.run(Address.of(env));
        yield Console.OK;
      }
      case RELAY -> {
        List<String> network = line.operands();
        if (network.isEmpty()) throw Failure.malformed("The desk starts the relay by itself.");
        Heap.keepSmall();
        Relay.run(
            Address.of(env), Reach.of(network.getFirst(), network.subList(1, network.size())));
        yield Console.OK;
      }
      // From the macOS dock this process must be the desk itself, to have the application's name
      // and menu.
      case LAUNCH ->
          !Address.MAC || Spawn.isHeld(Address.of(env).lock())
              ? new DeskCommands(console, env, json).bringForward(null)
              : DeskProcess.run(
                  new DeskProcess.StartMode(false, false, false, true),
                  withoutPermissions(CommandLink.ensure(LoginShell.withPath(env), Spawn.command())),
                  Calls::run);
      case MCP -> serveMcp(line, console, env);
      case HOOK -> {
        Hook.answer(console.in(), console.out(), env);
        yield Console.OK;
      }
      case DOCTOR -> print(Doctor.examine(env), json, console);
      default ->
          throw Failure.malformed("Put `" + command.word() + "` first. See sidedesk --help.");
    };
  }

  /**
   * Answers a hook for which hook.sh has found something. It skips the parser, since the person is
   * waiting.
   */
  public static int hook(Console console, Map<String, String> env) throws IOException {
    try {
      return Hook.run(console.in(), console.out(), console.err(), env);
    } catch (IOException e) {
      return console.refuse("unreachable", String.valueOf(e.getMessage()), false);
    }
  }

  private static int serve(CommandLine line, DeskCommands desk, Map<String, String> env)
      throws IOException {
    String word = String.join(" ", line.operands());
    return switch (word) {
      case "" ->
          DeskProcess.run(
              new DeskProcess.StartMode(
                  line.has("--no-window"),
                  line.has("--detached"),
                  line.has("--replace"),
                  line.has("--show")),
              withPermissions(line, env),
              Calls::run);
      case "status" -> desk.status();
      case "stop" -> desk.stop();
      case "restart" -> desk.restart();
      default ->
          throw Failure.malformed(
              "Unknown command "
                  + Text.quote("serve " + word, 60)
                  + "."
                  + Spelling.hint(
                      "serve " + word, List.of("serve status", "serve stop", "serve restart")));
    };
  }

  private static int serveMcp(CommandLine line, Console console, Map<String, String> env)
      throws IOException {
    Map<String, String> named = new HashMap<>(env);
    named.put(Caller.MCP_CLIENT, "mcp-" + Text.token());
    Map<String, Object> hello = Link.hello(named);
    if (line.options().get("--as") instanceof String owner) hello.put("owner", owner);
    if (line.options().get("--agent") instanceof String agent) hello.put("agent", agent);
    Heap.keepSmall();
    McpServer.serve(console.in(), console.out(), withPermissions(line, env), hello);
    return Console.OK;
  }

  private static Map<String, String> withPermissions(CommandLine line, Map<String, String> env) {
    Map<String, String> all = new HashMap<>(env);
    if (line.options().get("--permissions") instanceof String file) {
      if (file.isEmpty()) throw Failure.malformed("--permissions needs a file, or none.");
      all.put(Ceiling.VARIABLE, file);
    }
    return all;
  }

  /**
   * The variables without a permissions file, since opening the application never replaces a saved
   * ceiling.
   */
  private static Map<String, String> withoutPermissions(Map<String, String> env) {
    Map<String, String> others = new HashMap<>(env);
    if (SavedCeiling.read(env).isPresent()) others.remove(Ceiling.VARIABLE);
    return others;
  }

  /** Prints a failure with secrets masked, since its message may quote the command line. */
  private static int refuse(Failure why, Console console, Map<String, String> env, boolean json)
      throws IOException {
    return console.refuse(
        why.code().wire(), new KnownSecrets().learn(env).filter().text(why.getMessage()), json);
  }

  /** Prints a reply as JSON or as its text, and returns the exit code for it. */
  static int print(ObjectNode reply, boolean json, Console console) throws IOException {
    console.print(json ? Json.write(reply) : reply.path("text").asText());
    return reply.path("ok").asBoolean() ? Console.OK : Console.FAILED;
  }

  private static int print(String text, Console console) throws IOException {
    console.print(text);
    return Console.OK;
  }

  /**
   * The exit code of a call that is settled with no desk: help, a malformed one, --end or --said.
   * Null if it needs one.
   */
  static @Nullable Integer withoutDesk(
      List<String> arguments, @Nullable String stdin, Console console, Map<String, String> env)
      throws IOException {
    boolean json = CommandLine.asksForJson(arguments);
    try {
      CommandLine line = CommandLine.parse(arguments);
      Calls.Asked asked = Calls.read(line, stdin);
      if (asked instanceof Calls.Print print) return print(print.text(), console);
      if (!(asked instanceof Calls.Submit submit)) return print(new Reply().json(), json, console);
      Request.parse(submit.json());
      return null;
    } catch (Failure failure) {
      // A limit or a wrong kind is the desk's to answer, with its own exit code.
      return failure.is(ErrorCode.MALFORMED) ? refuse(failure, console, env, json) : null;
    }
  }

  /**
   * The exit code of a command that only prints help, which works even where the desk cannot be
   * reached.
   */
  static @Nullable Integer describeOnly(List<String> arguments, Console console)
      throws IOException {
    try {
      return Calls.read(CommandLine.parse(arguments), null) instanceof Calls.Print print
          ? print(print.text(), console)
          : null;
    } catch (Failure notHelp) {
      return null;
    }
  }
}
