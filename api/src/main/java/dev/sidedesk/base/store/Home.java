package dev.sidedesk.base.store;

import dev.sidedesk.base.Text;
import dev.sidedesk.client.Address;
import java.nio.file.Path;
import java.util.Map;

/** The folder of the log, screenshots, comments, profiles and saved tabs. */
public record Home(Path folder, String instance) {

  public static Home of(Map<String, String> env) {
    Address address = Address.of(env);
    String instance = address.instance().isEmpty() ? "" : address.folder().getFileName().toString();
    String given = env.getOrDefault("SIDEDESK_HOME", "");
    if (!given.isEmpty()) return new Home(Path.of(given).toAbsolutePath(), instance);
    Path data =
        Address.MAC
            ? user(env).resolve("Library/Application Support/Sidedesk")
            : xdg(env, "XDG_DATA_HOME", ".local/share");
    return new Home(
        instance.isEmpty() ? data : data.resolve("instances").resolve(instance), instance);
  }

  /** The user's home folder. */
  public static Path user(Map<String, String> env) {
    return Path.of(env.getOrDefault("HOME", System.getProperty("user.home")));
  }

  /** The folder of the key and the secrets. */
  public static Path config(Map<String, String> env) {
    return xdg(env, "XDG_CONFIG_HOME", ".config");
  }

  private static Path xdg(Map<String, String> env, String variable, String otherwise) {
    String given = env.getOrDefault(variable, "");
    return (given.startsWith("/") ? Path.of(given) : user(env).resolve(otherwise))
        .resolve("sidedesk");
  }

  public Path log() {
    return folder.resolve("desk.log");
  }

  public Path screenshots() {
    return folder.resolve("screenshots");
  }

  /** The file of the open tabs. */
  public Path tabs() {
    return ofInstance("tabs", ".json");
  }

  /** The folder of the tab id counters of unloaded owners. It lasts as long as {@link #tabs}. */
  public Path retiredOwners() {
    return ofInstance("retired", "");
  }

  /** The file of the saved ceiling. */
  public Path ceiling() {
    return ofInstance("ceiling", ".json");
  }

  public Path deskLock() {
    return ofInstance("desk", ".lock");
  }

  public Path keeperLock() {
    return ofInstance("keeper", ".lock");
  }

  public Path window() {
    return folder.resolve("window.json");
  }

  /** The folder of one owner's cookies, storage, downloads and comments. */
  public Path owner(String name) {
    String last = name.substring(name.lastIndexOf('/') + 1).replaceAll("[^A-Za-z0-9_-]", "");
    return folder
        .resolve("owners")
        .resolve(
            last.substring(0, Math.min(24, last.length()))
                + "-"
                + Text.digest(name).substring(0, 12));
  }

  /** A file of which desks that share a home each have their own. */
  private Path ofInstance(String name, String extension) {
    return folder.resolve(name + (instance.isEmpty() ? "" : "-" + instance) + extension);
  }
}
