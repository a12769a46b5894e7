package dev.sidedesk.call.operation;

/** Something that a call asks for and the ceiling may forbid. */
public sealed interface Need {
  /** An address or a project file, as the caller wrote it. */
  record Address(String url) implements Need {}

  record Program(String shellLine) implements Need {}

  record File(String path) implements Need {}
}
