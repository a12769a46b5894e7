package dev.sidedesk.tab;

/** A tab whose recent output can explain why something failed in another. */
public interface Printer {
  /** The lines printed since a moment of {@link System#nanoTime}; empty for none. */
  String printedSince(long nanos);
}
