package dev.sidedesk.protocol;

import java.util.stream.Stream;

/**
 * Why a call failed, in words that say what to do next. It carries no stack trace: it is an answer.
 */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The code of a call that is wrong as written; the command exits 3 for it. */
  public static final String MALFORMED = "malformed";

  private final String code;
  private final String message;

  public Failure(ErrorCode code, String message) {
    this(code.wire(), message);
  }

  /**
   * A failure with any code.
   *
   * @deprecated Use {@link #Failure(ErrorCode, String)}, whose codes are all in the reference.
   */
  @Deprecated
  public Failure(String code, String message) {
    super(message, null, false, false);
    this.code = code;
    this.message = message;
  }

  public static Failure malformed(String message) {
    return new Failure(ErrorCode.MALFORMED, message);
  }

  public static Failure limit(String message) {
    return new Failure(ErrorCode.LIMIT, message);
  }

  /** The same failure, with the place where it happened in front. */
  public Failure within(String place) {
    return withMessage(place + ": " + message);
  }

  /** The same failure in other words. */
  public Failure withMessage(String newMessage) {
    return new Failure(code, newMessage);
  }

  /** Whether it has one of these codes. */
  public boolean is(ErrorCode... codes) {
    return Stream.of(codes).anyMatch(each -> each.wire().equals(code));
  }

  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return message;
  }
}
