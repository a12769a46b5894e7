package dev.sidedesk.call.operation;

/** Types text into whatever runs in a terminal. */
public record Input(
    @Doc(
            value = "Types text into the terminal; \\n is Enter.",
            brief = "Terminal: types text; \\n is Enter",
            on = Kind.TERMINAL,
            secret = true)
        String input)
    implements TerminalOperation {
  @Override
  public String describe() {
    return "type";
  }
}
