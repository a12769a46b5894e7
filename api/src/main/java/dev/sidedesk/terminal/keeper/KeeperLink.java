package dev.sidedesk.terminal.keeper;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reaches the keeper, and starts it when the first terminal opens. */
public record KeeperLink(Address address, Map<String, String> env) {
  private static final Logger LOG = LoggerFactory.getLogger(KeeperLink.class);

  /** A program that an earlier desk started, with the label that it left. */
  public record KeptProgram(String label, Pty pty) {}

  public Pty spawn(
      String label, List<String> command, Path folder, Map<String, String> variables, Size size) {
    List<String> texts =
        new ArrayList<>(List.of(label, folder.toString(), Integer.toString(command.size())));
    texts.addAll(command);
    variables.forEach((name, value) -> texts.addAll(List.of(name, value)));
    if (texts.stream().anyMatch(text -> text.indexOf(0) >= 0))
      throw Failure.malformed("A command cannot hold a NUL character.");
    try {
      Wire wire = connectOrStart();
      wire.write(Wire.Opcode.SPAWN, Wire.pack(size), Wire.texts(texts));
      return new Pty(wire);
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NO_KEEPER,
          "The process that holds the terminals cannot be reached ("
              + e.getMessage()
              + "). Try again; "
              + address.startLog()
              + " may say more.");
    }
  }

  /** Waits for a keeper whose files a cleaner has just removed. */
  private void awaitRenewal() {
    ProcessLock.awaitRenewal(
        Home.of(env).keeperLock(), address.keeperLock(), address.keeperSocket());
  }

  private synchronized Wire connectOrStart() throws IOException {
    awaitRenewal();
    Process started = null;
    for (long end = System.currentTimeMillis() + 30_000; ; Spawn.pause(5)) {
      try {
        return Wire.connect(address.keeperSocket());
      } catch (IOException absent) {
        if (System.currentTimeMillis() > end
            || (started != null && !started.isAlive() && started.exitValue() != 0)) throw absent;
        if (started == null || !started.isAlive())
          started = Spawn.detached(address, env, List.of("keeper"));
      }
    }
  }

  /**
   * The programs that earlier desks left in the keeper. {@code trouble} is told, in a sentence, if
   * some may have been missed.
   */
  public List<KeptProgram> rejoin(Consumer<String> trouble) {
    List<KeptProgram> found = new ArrayList<>();
    awaitRenewal();
    if (!Spawn.isHeld(address.keeperLock())) return found;
    try (Wire list = Wire.connect(address.keeperSocket())) {
      list.write(Wire.Opcode.LIST, 0);
      List<String> texts = list.read().texts();
      for (int i = 0; i + 1 < texts.size(); i += 2) {
        Wire wire = Wire.connect(address.keeperSocket());
        wire.write(Wire.Opcode.ATTACH, Long.parseLong(texts.get(i)));
        try {
          found.add(new KeptProgram(texts.get(i + 1), new Pty(wire)));
        } catch (EOFException justClosed) {
          LOG.debug("A terminal closed while the desk was starting", justClosed);
        }
      }
    } catch (IOException e) {
      LOG.warn("Could not rejoin the keeper", e);
      trouble.accept(
          "The process that holds the terminals did not answer ("
              + e
              + "), so programs of earlier tabs may still be running. `sidedesk serve stop` ends them.");
    }
    return found;
  }

  /** Ends the keeper with all its programs, and waits for that. Returns whether there was one. */
  public boolean stop() {
    awaitRenewal();
    Optional<ProcessHandle> keeper = ProcessLock.holder(address.keeperLock());
    if (keeper.isEmpty()) return false;
    try (Wire wire = Wire.connect(address.keeperSocket())) {
      wire.write(Wire.Opcode.STOP, 0);
    } catch (IOException e) {
      keeper.get().destroy();
    }
    return Deadline.in(8).poll(5, () -> !Spawn.isHeld(address.keeperLock()))
        || keeper.get().destroyForcibly();
  }
}
