package dev.sidedesk.page.engine;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Text;
import java.nio.file.Path;

/** Where an owner's sessions keep their cookies and storage. */
public final class SessionFolders {
  /** Starts the name of a session that is deleted with its last tab. */
  public static final String THROWAWAY = "sidedesk-replay-";

  private SessionFolders() {}

  /** The folder that holds those of an owner's named sessions. */
  public static Path all(Path owner) {
    return owner.resolve("sessions");
  }

  /** A session's folder. The owner's own session has an empty name. */
  public static Path of(
      Path owner,
      String name) { // With a digest, since some file systems take two spellings for one name.
    return name.isEmpty()
        ? owner
        : all(owner).resolve((name.startsWith(THROWAWAY) ? THROWAWAY : "") + Text.digest(name));
  }

  public static Path ownerOf(Path session) {
    return session.getParent() instanceof Path all && all.endsWith("sessions")
        ? requireNonNull(all.getParent())
        : session;
  }

  public static boolean isThrowaway(Path session) {
    return !ownerOf(session).equals(session)
        && String.valueOf(session.getFileName()).startsWith(THROWAWAY);
  }
}
