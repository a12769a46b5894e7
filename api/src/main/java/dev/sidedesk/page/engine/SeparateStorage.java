package dev.sidedesk.page.engine;

/** The capability of an engine that has its own cookie jar and databases. */
public interface SeparateStorage {
  /** Brings the engine's cookie jar and the owner's into step, in both directions. */
  void syncCookies();

  /** The same, but only if the owner's jar has changed, which costs nothing to find out. */
  void syncCookiesIfChanged();

  /** Empties what an origin keeps beside Web Storage. */
  void clearDatabases(String origin);
}
