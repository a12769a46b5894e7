package dev.sidedesk.base;

import java.util.Locale;

/**
 * Every value of a reply's {@code error.code}, with its meaning for the reference. Later releases
 * add to them.
 */
public enum ErrorCode {
  AMBIGUOUS("A target, an option or a date fits several things. The message lists them."),
  BAD_ANSWER("The model's answer could not be used."),
  BAD_CONFIG(
      "A host's file cannot be changed safely, or a project's list of servers cannot be read."),
  BAD_DATE("The text is no valid date or time for the field."),
  BAD_FLOW("The flow's file cannot be used, or the steps cannot be saved as one."),
  BAD_KEY("The model's service refused the key."),
  BAD_PASSWORD("The VNC server wants a password, or refused the one given."),
  BAD_PERMISSIONS("The permissions file cannot be read or is invalid."),
  BAD_PLAN("The model's plan was invalid, also after one repair."),
  BAD_SETTING("An environment variable or settings.json has a value that cannot be used."),
  BAD_TARGET("The target is badly written, or is the wrong kind of element for the operation."),
  BAD_URL("The address is not http, https or a project file."),
  BLOCKED("Validation blocked the form's submit, or the page kept itself from being left."),
  BUILD_FAILED("The dev server could not compile the edit. The message has the compiler's words."),
  BUSY("The page cannot answer now: it is navigating, or a dialog is open."),
  CANCELLED("The caller cancelled the call or went away."),
  COVERED("Another element would get the click."),
  CRASHED("The page's process or Chromium ended. The next call starts it again."),
  DECLINED("The person did not approve the request."),
  DENIED("The caller's sandbox does not let it reach the desk's socket."),
  DESK_RUNNING("A desk with other permissions is running."),
  DISABLED("The control is disabled or read-only."),
  DISPLAY_LOST("The desktop's display or container has ended."),
  ENGINE_ERROR("The browser engine refused a command, or answered in an unexpected form."),
  EXITED("The program has ended."),
  FLOW_FAILED(
      "A replay differed from its flow, at failed_step, or a comment's failure is still there."),
  FROZEN("A script of the page ran too long without a pause."),
  GOAL_STUCK("The goal is not met, and the model found no way on."),
  INCOMPLETE("The shell wanted more of the command, as after an open quote."),
  INTERNAL("A bug in Sidedesk. The desk's log has the details."),
  INTERRUPTED("The desk went away during the call, which may have had its effect."),
  LIMIT("The call is past one of the documented limits."),
  LOAD_FAILED("The page could not be loaded."),
  MALFORMED("The call is wrong as written, and nothing ran. The command exits 3."),
  MODEL_ERROR("The model's service failed or did not answer."),
  NEEDS_ACK("An owner's first hidden desktop needs ack_hidden_workspace."),
  NEEDS_INPUT(
      "The command is still running, and is waiting for input, as in a pager or at a question."),
  NO_ANSWER("The desk took the connection but did not answer."),
  NO_COMMENT("There is no comment with that id."),
  NO_CREDIT("The model's account has no credit."),
  NO_DESK("No desk is running."),
  NO_EFFECT("The input was sent, and the expected effect did not follow."),
  NO_ENGINE("The browser engine is missing or did not start."),
  NO_FILE("The file does not exist or cannot be read."),
  NO_FLOW("There is no flow of that name."),
  NO_FOCUS("No field or window has the keyboard, or it refused to take it."),
  NO_FOLDER("The folder does not exist or cannot be entered."),
  NO_HISTORY("There is no page in that direction of the history."),
  NO_JOURNAL("The owner has made no calls."),
  NO_KEEPER("The process that holds the terminals cannot be reached."),
  NO_KEY("There is no OpenRouter key."),
  NO_PASTE("The shell cannot take several lines as one command."),
  NO_PICTURE("The engine could not draw the screenshot."),
  NO_PROGRAM("The program is not installed, or not on PATH."),
  NO_PROMPT("No shell prompt is waiting, so run typed nothing."),
  NO_RESULT("A plan refers to a result that its step did not give."),
  NO_SANDBOX("The ceiling needs bubblewrap, which is not usable here."),
  NO_SERVER("The project names no server that up could start."),
  EXISTS("The file is not Sidedesk's own, or was edited since. force replaces it."),
  NO_SECRET("There is no readable secret of that name."),
  NO_TAB("The tab does not exist, or has closed."),
  NO_VNC("No usable VNC server answers."),
  NO_WINDOW("The desk has no window."),
  NOT_ALLOWED("A plan's step acts, and was not allowed."),
  NOT_CLOSED("A tab was removed, but what it started may still be running."),
  NOT_FOUND("Nothing matches the target, option, window or request id."),
  NOT_KEPT("The field did not keep what was entered."),
  NOT_LIVE("The page still runs an older version of the file."),
  NOT_LOADED("The page does not use the file."),
  NOT_PERMITTED("The permissions file forbids it."),
  NOT_SAVED("Something could not be written to disk."),
  NOT_STARTED("A program could not be started."),
  NOT_UNDERSTOOD("The planner without a model does not understand the intent."),
  NOT_VISIBLE("The element is hidden, or cannot be scrolled into view."),
  OUTSIDE_PROJECT("The file lies outside the project, or is one that pages may not load."),
  PAGE_ERROR("The page could not be read."),
  PAST_END("The offset is past the end of the text."),
  PAUSED("The person paused the project or the tab."),
  PROTOCOL_MISMATCH("The running desk speaks another protocol."),
  READ_ONLY("The person made the project or the tab read-only."),
  REFUSED("The desk closed the connection."),
  SCRIPT_ERROR("The script threw, or its document went away."),
  STALE_REF("The ref's element is gone, or now means something else."),
  STEP_FAILED("A step of a plan failed."),
  STOPPED("The person stopped the project."),
  STOPPING("The desk is stopping."),
  TIMEOUT("The time ran out, in a wait or in the tab's queue."),
  TOO_LARGE("The request was too large for the model."),
  UNREACHABLE("The desk cannot be reached."),
  UNSAFE_FOLDER("The socket's folder is not private to this user."),
  UNSUPPORTED("This kind of desktop or engine cannot do that."),
  VERIFY_FAILED("verify found a broken build, a failed flow, or a new error or fault."),
  WIDER_CEILING("The running desk allows more than the client's permissions file."),
  WRONG_ENGINE("The tab's engine cannot do that. The message names the one that can."),
  WRONG_KIND("The field does not apply to this kind of tab."),
  WRONG_SERVER("The port is served from another checkout, or by another program."),
  WRONG_SITE("The secret may be typed only on another site.");

  private final String meaning;

  ErrorCode(String meaning) {
    this.meaning = meaning;
  }

  /** The code as replies spell it. */
  public String wire() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String meaning() {
    return meaning;
  }

  /** The code with this spelling. An unknown one is a bug, and throws. */
  public static ErrorCode of(String wire) {
    return valueOf(wire.toUpperCase(Locale.ROOT));
  }
}
