package dev.sidedesk.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.app.host.Doctor;
import dev.sidedesk.app.host.Hook;
import dev.sidedesk.app.host.Setup;
import dev.sidedesk.app.launch.DeskProcess;
import dev.sidedesk.app.launch.Heap;
import dev.sidedesk.app.launch.LoginShell;
import dev.sidedesk.app.launch.Sessions;
import dev.sidedesk.app.mcp.McpServer;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.client.Unreachable;
import dev.sidedesk.client.Version;
import dev.sidedesk.keeper.Keeper;
import dev.sidedesk.permission.Ceiling;
import dev.sidedesk.permission.SavedCeiling;
import dev.sidedesk.protocol.Actions;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Spelling;
import dev.sidedesk.protocol.Text;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The commands that run in the caller's own process, and what a call does when no desk is running.
 */
public final class LocalCommands {
  private LocalCommands() {}

  public static int run(List<String> arguments, Console console, Map<String, String> env)
      throws IOException {
    boolean json = arguments.contains("--json");
    try {
      CommandLine line = CommandLine.parse(arguments);
      if (line.has("--help") || line.command().equals("help")) return print(Help.usage(), console);
      if (line.has("--version")) return print("sidedesk " + Version.current(), console);
      if (line.command().equals("setup")) {
        line.allowOnly("--undo");
        String changes = Setup.run(String.join(" ", line.operands()), line.has("--undo"), env);
        return print(
            json ? Json.write(Json.object().put("ok", true).put("text", changes)) : changes,
            console);
      }
      if (RecordCommands.NAMES.contains(line.command()))
        return new RecordCommands(line, console, env).run();
      DeskCommands desk = new DeskCommands(console, env, json);
      switch (String.join(" ", line.words())) {
        case "" -> {
          line.allowOnly();
          return desk.bringForward();
        }
        case "serve" -> {
          line.allowOnly("--no-window", "--detached", "--replace", "--show", "--permissions");
          return DeskProcess.run(
              new DeskProcess.Options(
                  line.has("--no-window"),
                  line.has("--detached"),
                  line.has("--replace"),
                  line.has("--show")),
              withPermissions(line, env),
              Calls::run);
        }
        case "serve status" -> {
          return desk.status();
        }
        case "serve stop" -> {
          return desk.stop();
        }
        case "keeper" -> {
          Sessions.leaveStarters();
          Heap.keepSmall();
          Keeper.run(Address.of(env));
          return Console.OK;
        }
        case "launch" -> {
          // From the macOS dock this process must be the desk itself, to have the application's
          // name and menu.
          if (!Address.MAC || Spawn.isHeld(Address.of(env).lock())) return desk.bringForward();
          return DeskProcess.run(
              new DeskProcess.Options(false, false, false, true),
              withoutPermissions(LoginShell.withPath(env)),
              Calls::run);
        }
        case "mcp" -> {
          line.allowOnly("--permissions");
          Map<String, Object> hello = Link.hello(System.getProperty("user.dir"), env);
          Optional.ofNullable(line.options().get("--as"))
              .ifPresent(owner -> hello.put("owner", owner));
          Optional.ofNullable(line.options().get("--agent"))
              .ifPresent(agent -> hello.put("agent", agent));
          Heap.keepSmall();
          McpServer.serve(console.in(), console.out(), withPermissions(line, env), hello);
          return Console.OK;
        }
        case "hook" -> {
          Hook.answer(console.in(), console.out(), env);
          return Console.OK;
        }
        case "doctor" -> {
          ObjectNode findings = Doctor.examine(env);
          console.print(json ? Json.write(findings) : findings.path("text").asText());
          return findings.path("ok").asBoolean() ? Console.OK : Console.FAILED;
        }
        case "reference" -> {
          return print(Help.reference().stripTrailing(), console);
        }
        default -> {
          List<String> known =
              Stream.concat(
                      ShortForm.ALL.stream().map(ShortForm::name),
                      Stream.of(
                          "window",
                          "serve",
                          "serve status",
                          "serve stop",
                          "mcp",
                          "setup",
                          "key",
                          "secret",
                          "do",
                          "report",
                          "doctor"))
                  .toList();
          String given =
              line.command().equals("serve") ? String.join(" ", line.words()) : line.command();
          throw Failure.malformed(
              "Unknown command "
                  + Text.quote(String.join(" ", line.words()), 60)
                  + "."
                  + Spelling.hint(given, known));
        }
      }
    } catch (Failure failure) {
      return console.refuse(failure.code(), failure.getMessage(), json);
    } catch (IOException e) {
      return console.refuse(
          e instanceof Unreachable known ? known.code() : "unreachable",
          e instanceof Unreachable ? String.valueOf(e.getMessage()) : e.toString(),
          json);
    }
  }

  private static Map<String, String> withPermissions(CommandLine line, Map<String, String> env) {
    Map<String, String> all = new HashMap<>(env);
    if (line.options().get("--permissions") instanceof String file) {
      if (file.isEmpty()) throw Failure.malformed("--permissions needs a file, or none.");
      all.put(Ceiling.VARIABLE, file);
    }
    return all;
  }

  /** Opening the application never replaces a saved ceiling. */
  private static Map<String, String> withoutPermissions(Map<String, String> env) {
    Map<String, String> others = new HashMap<>(env);
    if (SavedCeiling.read(env).isPresent()) others.remove(Ceiling.VARIABLE);
    return others;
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
      List<String> arguments, @Nullable String stdin, Console console) throws IOException {
    boolean json = arguments.contains("--json");
    try {
      CommandLine line = CommandLine.parse(arguments);
      switch (Calls.read(line, stdin)) {
        case Calls.Print print -> {
          return print(print.text(), console);
        }
        case Calls.Request request -> {
          Actions.parse(request.json());
          return null;
        }
        case Calls.End _, Calls.Said _ -> {
          return print(json ? Json.write(new Reply().json()) : "", console);
        }
      }
    } catch (Failure failure) {
      // A limit or a wrong kind is the desk's to answer, with its own exit code.
      return failure.is(ErrorCode.MALFORMED)
          ? console.refuse(failure.code(), failure.getMessage(), json)
          : null;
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
