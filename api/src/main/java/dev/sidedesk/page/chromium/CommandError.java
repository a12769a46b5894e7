package dev.sidedesk.page.chromium;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/** A DevTools command that Chromium refused, or that can no longer be answered. */
final class CommandError extends RuntimeException {
  private static final long serialVersionUID = 1;
  static final String LATE = "no answer in time";
  static final String ABANDONED = "Its target is gone";

  /** The protocol gives all of these one code, -32000, so only the message tells them apart. */
  private static final Pattern GONE =
      Pattern.compile(
          "(?i)its target is gone|cannot find context|context was destroyed|contextId not found|navigated or closed|target closed|no frame|frame with the given id|no node|node with given id|could not find (object|node)|session with given id|no target with|not attached to an active page|no dialog is showing|invalid interceptionId");

  CommandError(String method, String reason) {
    super("Chromium refused " + method + " (" + reason + ")", null, false, false);
  }

  /** The error with which a future, or one that depends on it, failed. */
  static CommandError of(Throwable thrown) {
    Throwable cause =
        thrown instanceof CompletionException || thrown instanceof ExecutionException
            ? thrown.getCause()
            : thrown;
    return cause instanceof CommandError refused
        ? refused
        : new CommandError(
            "a command", cause instanceof TimeoutException ? LATE : String.valueOf(cause));
  }

  /** Whether its document, frame, node or request had gone, as any may at any moment. */
  boolean isTargetGone() {
    return GONE.matcher(getMessage()).find();
  }

  boolean isLate() {
    return getMessage().contains(LATE);
  }

  Failure failure() {
    return new Failure(
        isLate() ? ErrorCode.TIMEOUT : ErrorCode.ENGINE_ERROR,
        getMessage() + ". Look at the tab before repeating the call.");
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
