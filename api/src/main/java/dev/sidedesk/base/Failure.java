package dev.sidedesk.base;

import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Why a call failed, in words that say what to do next. It is an expected result, and so has no
 * stack trace.
 */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final String message;
  private final boolean inputSent;

  public Failure(ErrorCode code, String message) {
    this(code, message, false);
  }

  private Failure(ErrorCode code, String message, boolean inputSent) {
    super(message, null, false, false);
    this.code = code;
    this.message = message;
    this.inputSent = inputSent;
  }

  public static Failure malformed(String message) {
    return new Failure(ErrorCode.MALFORMED, message);
  }

  public static Failure limit(String message) {
    return new Failure(ErrorCode.LIMIT, message);
  }

  /** Logs a bug of ours, and gives what the caller is told of it. */
  public static Failure internal(Throwable bug) {
    LoggerFactory.getLogger(Failure.class).error("A call failed unexpectedly", bug);
    return new Failure(
        ErrorCode.INTERNAL,
        "Sidedesk hit a fault of its own ("
            + Text.line(bug.toString(), 200)
            + "). The call may have had part of its effect; look before repeating it. The details are in the desk's log, which `sidedesk serve status` names.",
        true);
  }

  /** The same failure, with the place where it happened in front. */
  public Failure within(String place) {
    return withMessage(place + ": " + message);
  }

  /** The same failure with another message. */
  public Failure withMessage(String newMessage) {
    return new Failure(code, newMessage, inputSent);
  }

  /** The same failure, of work that had already sent input to its tab. */
  public Failure afterInput() {
    return new Failure(code, message, true);
  }

  /** Whether input reached the tab first, so that another attempt would repeat it. */
  public boolean inputSent() {
    return inputSent;
  }

  public boolean is(ErrorCode... codes) {
    return List.of(codes).contains(code);
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return message;
  }
}
