package dev.sidedesk.protocol;

/**
 * Why a call failed, in words that say what to do next. It carries no stack trace: it is an answer.
 */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The code of a call that is wrong as written; the command exits 3 for it. */
  public static final String MALFORMED = "malformed";

  private final String code;
  private final String message;

  public Failure(String code, String message) {
    super(message, null, false, false);
    this.code = code;
    this.message = message;
  }

  public static Failure malformed(String message) {
    return new Failure(MALFORMED, message);
  }

  public static Failure limit(String message) {
    return new Failure("limit", message);
  }

  /** The same failure, with the place where it happened in front. */
  public Failure within(String place) {
    return new Failure(code, place + ": " + message);
  }

  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return message;
  }
}
