package dev.sidedesk.app.launch;

import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.call.OutputFilter;
import dev.sidedesk.security.secret.CredentialShapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.logging.FileHandler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;

/** The desk's log: three files of at most 2 MB, the newest with the plain name. */
final class DeskLog {
  private static volatile OutputFilter filter = new OutputFilter(UnaryOperator.identity());

  private DeskLog() {}

  /** Masks secrets from now on, since an exception's message may quote a page or a call. */
  static void filterWith(OutputFilter desks) {
    filter = desks;
  }

  static void open(Home home) {
    System.setProperty("java.util.logging.SimpleFormatter.format", "%1$tF %1$tT %4$s %5$s%6$s%n");
    LogManager.getLogManager().reset();
    try {
      PrivateFiles.folder(home.folder());
      FileHandler handler =
          new FileHandler(home.log().toString().replace("%", "%%") + ".%g", 2 << 20, 3, true);
      handler.setFormatter(
          new SimpleFormatter() {
            @Override
            public String format(LogRecord entry) {
              return CredentialShapes.mask(filter.redaction().apply(super.format(entry)));
            }
          });
      handler.setEncoding("UTF-8");
      // JavaFX warns on every start that it is on the class path, where it has to be.
      handler.setFilter(entry ->
          !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
      java.util.logging.Logger.getLogger("").addHandler(handler);
      if (!Files.exists(home.log(), LinkOption.NOFOLLOW_LINKS))
        Files.createSymbolicLink(home.log(), Path.of(home.log().getFileName() + ".0"));
    } catch (IOException e) {
      System.err.println("sidedesk: running with no log: " + e);
    }
  }
}
