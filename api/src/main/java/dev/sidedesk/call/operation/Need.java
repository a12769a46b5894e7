package dev.sidedesk.call.operation;

/** Something that a call asks for and the ceiling may forbid. */
public sealed interface Need {
  /** An address or a project file, as the caller wrote it. */
  record Url(String url) implements Need {}

  record ProgramLine(String shellLine) implements Need {}

  record File(String path) implements Need {}
}
