package dev.sidedesk.workflow.up;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.JsonText;
import dev.sidedesk.base.Text;
import dev.sidedesk.security.permission.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses the file of a project that names its servers, and reads it. */
final class ServerList {
  /** A file, or a part of one, that may name servers. */
  private record Candidate(Path file, String part) {}

  private final Path root;
  private final Map<String, String> env;
  private final Sandbox sandbox;

  ServerList(Path root, Map<String, String> env, Sandbox sandbox) {
    this.root = root;
    this.env = env;
    this.sandbox = sandbox;
  }

  /** The first source of the nearest folder, from this one up to the root, that has one. */
  ServerSource find(Path from) {
    Set<String> empty = new LinkedHashSet<>();
    for (Path folder : upwards(from))
      for (Candidate candidate : candidates(folder)) {
        ServerSource source = read(candidate, folder);
        if (!source.servers().isEmpty()) return withOthers(source, folder);
        if (!isMark(candidate.file())) empty.add(whyEmpty(source));
      }
    throw new Failure(
        ErrorCode.NO_SERVER,
        (empty.isEmpty()
                ? from
                    + " has no .claude/launch.json, Procfile or package.json, and is no project of Django, Flask, FastAPI, Rails, Laravel, Spring Boot or Hugo."
                : String.join(" ", empty))
            + " Give \"workdir\", or run the server in a terminal.");
  }

  /** The whole of one file, whose path starts from this folder or one above it. */
  ServerSource choose(Path from, String path) {
    Path base =
        upwards(from).stream()
            .filter(each -> Files.isRegularFile(each.resolve(path)))
            .findFirst()
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NO_FILE,
                    "There is no file "
                        + Text.quote(path, 200)
                        + " in "
                        + from
                        + ". Check \"from\"."));
    Path file = base.resolve(path).normalize();
    Path parent = requireNonNull(file.getParent());
    Path folder =
        upwards(parent).reversed().stream()
            .filter(each ->
                each.startsWith(base)
                    && candidates(each).stream().anyMatch(known -> known.file().equals(file)))
            .findFirst()
            .orElse(parent.endsWith(".claude") ? requireNonNull(parent.getParent()) : parent);
    ServerSource source =
        read(new Candidate(file, file.endsWith("package.json") ? "dev" : ""), folder);
    if (source.servers().isEmpty() && file.endsWith("package.json"))
      source = read(new Candidate(file, "start"), folder);
    if (source.servers().isEmpty()) throw new Failure(ErrorCode.NO_SERVER, whyEmpty(source));
    return withOthers(source, folder);
  }

  private List<Path> upwards(Path from) {
    return from.startsWith(root)
        ? Stream.iterate(from, folder -> folder != null && folder.startsWith(root), Path::getParent)
            .toList()
        : List.of(from);
  }

  private List<Candidate> candidates(Path folder) {
    return Stream.concat(
            Stream.of(
                new Candidate(folder.resolve(".claude/launch.json"), ""),
                new Candidate(folder.resolve("Procfile.dev"), ""),
                new Candidate(folder.resolve("package.json"), "dev"),
                // A deployment's other processes may send mail, or charge cards.
                new Candidate(folder.resolve("Procfile"), Procfile.WEB),
                new Candidate(folder.resolve("package.json"), "start")),
            frameworks(folder).marks().stream().map(file -> new Candidate(file, "")))
        .filter(candidate -> Files.isRegularFile(candidate.file()))
        .toList();
  }

  private Frameworks frameworks(Path folder) {
    return new Frameworks(upwards(folder), env, sandbox);
  }

  private static boolean isProcfile(Path file) {
    return String.valueOf(file.getFileName()).matches("(?i).*procfile.*");
  }

  private static boolean isMark(Path file) {
    return !isProcfile(file)
        && !String.valueOf(file.getFileName()).matches("package\\.json|.*launch.*\\.json");
  }

  private ServerSource read(Candidate candidate, Path folder) {
    Path file = candidate.file();
    List<ServerSpec> servers;
    List<String> leftOut = List.of();
    if (isMark(file)) servers = frameworks(folder).server(file).stream().toList();
    else if (isProcfile(file)) {
      Procfile procfile = parse(file, Procfile::new);
      List<String> names = procfile.lasting(candidate.part().isEmpty());
      Path dotEnv = folder.resolve(".env");
      servers =
          names.isEmpty()
              ? List.of()
              : procfile.servers(
                  names,
                  folder,
                  Files.isRegularFile(dotEnv) ? parse(dotEnv, DotEnv::parse) : Map.of());
      leftOut =
          procfile.names().stream()
              .filter(name -> !names.contains(name))
              .map(name -> label(file, name))
              .toList();
    } else if (file.endsWith("package.json"))
      servers =
          parse(
              file,
              text ->
                  PackageFile.servers(
                      new JsonText(text).value(), candidate.part(), upwards(folder)));
    else servers = parse(file, text -> LaunchFile.servers(new JsonText(text).value(), folder));
    return new ServerSource(
        file,
        isMark(file) && !servers.isEmpty() ? servers.getFirst().name() : candidate.part(),
        servers,
        leftOut);
  }

  private <T> T parse(Path file, Function<String, T> parser) {
    sandbox.checkReadable(file);
    try {
      return parser.apply(Text.withoutByteOrderMark(Text.read(file)));
    } catch (IOException | Failure | InvalidPathException e) {
      throw new Failure(
          ErrorCode.BAD_CONFIG,
          file + " cannot be used, so nothing was started. " + e.getMessage());
    }
  }

  /**
   * Adds the folder's other files that name a server, or that cannot be read, to what is left out.
   */
  private ServerSource withOthers(ServerSource source, Path folder) {
    Set<String> leftOut = new LinkedHashSet<>(source.leftOut());
    for (Candidate other : candidates(folder)) {
      if (other.file().equals(source.file())
          && (other.part().equals(source.part()) || !other.file().endsWith("package.json")))
        continue;
      try {
        ServerSource unused =
            read(isProcfile(other.file()) ? new Candidate(other.file(), "") : other, folder);
        if (!unused.servers().isEmpty()) leftOut.add(label(unused.file(), unused.part()));
      } catch (Failure unusable) {
        leftOut.add(label(other.file(), ""));
      }
    }
    return new ServerSource(source.file(), source.part(), source.servers(), List.copyOf(leftOut));
  }

  /** A file as replies name it, with the part of it that is meant. */
  String label(Path file, String part) {
    return (file.startsWith(root) ? root.relativize(file) : file)
        + (part.isEmpty() ? "" : " (" + part + ")");
  }

  private static String whyEmpty(ServerSource source) {
    Path file = source.file();
    if (isMark(file))
      return file + " is no Procfile, package.json or launch.json, and marks no known framework.";
    if (file.endsWith("package.json")) return file + " has no dev or start script.";
    if (!isProcfile(file)) return file + " has no configurations.";
    return source.leftOut().stream().allMatch(name -> name.matches("(?i).*\\(release\\)"))
        ? file + " names no process to keep running. A line is NAME: COMMAND."
        : file + " has no web process. \"from\": \"Procfile\" starts the others.";
  }
}
