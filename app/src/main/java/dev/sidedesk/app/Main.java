package dev.sidedesk.app;

import dev.sidedesk.app.cli.Console;
import dev.sidedesk.app.cli.LocalCommands;
import dev.sidedesk.app.cli.ThinClient;
import dev.sidedesk.app.launch.Sessions;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The {@code sidedesk} command. Calls go to the thin client, which loads nothing beyond the JDK
 * while a desk runs.
 */
public final class Main {
  private Main() {}

  public static void main(String[] given) throws IOException {
    List<String> arguments = List.of(given);
    Map<String, String> env = System.getenv();
    Console console =
        new Console(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err));
    int exit =
        arguments.equals(List.of("hook")) && env.containsKey("_SIDEDESK_HOOK")
            ? LocalCommands.hook(console, env)
            : ThinClient.isCall(arguments)
                ? new ThinClient(console, env).run(arguments)
                : LocalCommands.run(arguments, console, env);
    Sessions.exit(exit);
  }
}
