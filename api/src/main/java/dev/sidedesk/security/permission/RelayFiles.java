package dev.sidedesk.security.permission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.client.Address;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The files through which a desk and a relay meet. Each network setting has its own, since programs
 * from before a wider ceiling keep theirs.
 */
public record RelayFiles(Path folder, String name) {
  /** How long a ticket holds the relay for a program that never came. */
  private static final long TICKET_MILLIS = 30_000;

  public static RelayFiles of(Address address, Reach reach) {
    return new RelayFiles(
        address.folder(),
        "relay-"
            + UUID.nameUUIDFromBytes(reach.toString().getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, 20));
  }

  public Path socket() {
    return folder.resolve(name + ".sock");
  }

  /**
   * Makes a file that keeps the relay running for a program that is about to start. The program
   * removes it once it is in the namespace.
   */
  Path newTicket() throws IOException {
    return Files.createTempFile(folder, name, ".ticket");
  }

  public boolean hasTicket() {
    return Stream.of(
            requireNonNullElse(
                folder
                    .toFile()
                    .listFiles((_, file) -> file.startsWith(name) && file.endsWith(".ticket")),
                new File[0]))
        .anyMatch(ticket -> System.currentTimeMillis() - ticket.lastModified() < TICKET_MILLIS);
  }
}
