package dev.sidedesk.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Limits;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.BuildVersion;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.PlainJson;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.client.Unreachable;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sends a command line to the desk, which it starts if needed, and prints what comes back. It gets
 * the calls that the native command leaves. It avoids lambdas and libraries, each of which costs
 * start-up time.
 */
public final class ThinClient {
  /**
   * Set by the native command for a call that it has sent and that got no reply: the desk's error,
   * or empty if the desk went away.
   */
  private static final String FAILURE = "_SIDEDESK_FAILURE";

  private final Console console;
  private final Map<String, String> env;

  public ThinClient(Console console, Map<String, String> env) {
    this.console = console;
    this.env = env;
  }

  /** Whether the command is one that a desk carries out. */
  public static boolean isCall(List<String> arguments) {
    return Subcommand.in(arguments) instanceof Subcommand command && command.runsInDesk();
  }

  public int run(List<String> arguments) throws IOException {
    boolean json =
        arguments.contains("--json")
            && (Subcommand.in(arguments) == Subcommand.WINDOW
                || CommandLine.asksForJson(arguments));
    if (env.get(FAILURE) instanceof String error)
      return error.isEmpty() ? interrupted(json) : console.refuse("malformed", error, json);
    Map<String, Object> params = new HashMap<>();
    params.put("arguments", arguments);
    String stdin = null;
    if (Subcommand.in(arguments) == Subcommand.WINDOW && arguments.contains("-")) {
      byte[] bytes = console.in().readNBytes(Limits.REQUEST_BYTES + 1);
      if (bytes.length > Limits.REQUEST_BYTES)
        return console.refuse("limit", Limits.REQUEST_TOO_LARGE, json);
      stdin = new String(bytes, UTF_8);
      params.put("stdin", stdin);
    }
    Address address = Address.of(env);
    Map<String, Object> hello = Link.hello(env);
    Link link;
    try {
      link = Link.join(address, hello);
      if (link == null) {
        Integer settled =
            plainlyOpens(arguments)
                ? null
                : LocalCommands.withoutDesk(arguments, stdin, console, env);
        if (settled != null) return settled;
        Map<String, String> forDesk = new HashMap<>(env);
        if (opensOnChromium(arguments)) forDesk.put(Spawn.CHROMIUM_FIRST, "1");
        link = Spawn.joinOrStart(address, hello, forDesk);
      }
    } catch (Unreachable e) {
      Integer settled = LocalCommands.describeOnly(arguments, console);
      return settled != null
          ? settled
          : console.refuse(e.code(), String.valueOf(e.getMessage()), json);
    } catch (IOException e) {
      return console.refuse("unreachable", "The desk cannot be reached: " + e.getMessage(), json);
    }
    try {
      return exchange(
          link,
          params,
          json,
          Subcommand.in(arguments) == Subcommand.VERIFY
              && System.console() instanceof java.io.Console terminal
              && terminal.isTerminal());
    } finally {
      link.close();
    }
  }

  private int interrupted(boolean json) throws IOException {
    return console.refuse(
        "interrupted",
        "The desk went away during the call, which may or may not have had its effect and was not run again. The next call brings the desk back with its tabs; look before repeating this one.",
        json);
  }

  /**
   * Checking a call here would load the parser, which takes a fifth of a cold start. The desk
   * checks it anyway.
   */
  private static boolean plainlyOpens(List<String> arguments) {
    if (arguments.contains("--help") || arguments.contains("-h") || arguments.contains("--version"))
      return false;
    String first = arguments.getFirst();
    return first.equals("term")
        || first.equals("up")
        || (first.equals("open") && arguments.size() > 1 && !arguments.get(1).startsWith("-"));
  }

  /** A guess, which only decides what a new desk starts first. */
  private boolean opensOnChromium(List<String> arguments) {
    return plainlyOpens(arguments)
        && arguments.getFirst().equals("open")
        && (arguments.get(1).startsWith("http") || arguments.get(1).startsWith("localhost"))
        && !arguments.contains("webview")
        && (arguments.contains("chromium") || !"webview".equals(env.get("SIDEDESK_ENGINE")));
  }

  private int exchange(Link link, Map<String, Object> params, boolean json, boolean showsProgress)
      throws IOException {
    Map<?, ?> answer;
    try {
      answer = showsProgress ? askWithProgress(link, params) : link.ask("command", params);
    } catch (IOException e) {
      return interrupted(json);
    }
    if (!(answer.get("result") instanceof Map<?, ?> result)) {
      return console.refuse(
          "malformed",
          String.valueOf(
              answer.get("error") instanceof Map<?, ?> error ? error.get("message") : answer),
          json);
    }
    int exit = Integer.parseInt(String.valueOf(result.get("exit")));
    try {
      console.print(String.valueOf(result.get("stdout")));
      console.err().write(String.valueOf(result.get("stderr")).getBytes(UTF_8));
    } catch (IOException nobodyReads) {
      return exit;
    }
    if (exit == Console.UNUSABLE && !BuildVersion.current().equals(link.desk().get("version"))) {
      console.refuse("malformed", BuildVersion.mismatch(link.desk().get("version")), false);
    }
    try {
      link.acknowledge(0);
    } catch (IOException deskGone) {
      // Its comments then come again, which is better than never.
    }
    return exit;
  }

  /** Shows each part of a verification on one line of the terminal, and clears that at the end. */
  private Map<?, ?> askWithProgress(Link link, Map<String, Object> params) throws IOException {
    link.ask("subscribe", Map.of("events", List.of("verify/step")));
    Map<?, ?> message = link.ask("command", params);
    while (message.get("params") instanceof Map<?, ?> step) {
      console.err().write(("\r\u001B[K" + step.get("text")).getBytes(UTF_8));
      if (!(link.receive() instanceof String line))
        throw new EOFException("the desk closed the connection");
      message = PlainJson.read(line);
    }
    console.err().write("\r\u001B[K".getBytes(UTF_8));
    return message;
  }
}
