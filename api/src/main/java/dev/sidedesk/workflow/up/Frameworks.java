package dev.sidedesk.workflow.up;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.security.permission.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises a framework by its own files, and knows the command of its dev server. */
final class Frameworks {
  private static final Pattern PYTHON_APP =
      Pattern.compile(
          "(?m)^(\\w+)\\s*(?::[^=\\n]+)?=\\s*(?:\\w+\\.)?(?:Flask|FastAPI)\\(|^(\\w+)\\s*=\\s*(?:create|make)_app\\(");
  private static final Pattern PYTHON_FACTORY =
      Pattern.compile("(?m)^def ((?:create|make)_app)\\(");
  private static final Pattern PYTHON_IMPORT =
      Pattern.compile("(?m)^\\s*(?:from|import) (flask|fastapi)\\b");
  private static final Pattern SPRING_PORT =
      Pattern.compile(
          "(?m)^server(?:\\.|:\\s*\\n(?:[ \\t].*\\n)*?[ \\t]+)port\\s*[=:]\\s*(\\d{2,4}|[1-5]\\d{4})\\b");

  private final List<Path> folders;
  private final Path folder;
  private final Map<String, String> env;
  private final Sandbox sandbox;

  /**
   * @param folders the folder to look in, and those above it in the project
   */
  Frameworks(List<Path> folders, Map<String, String> env, Sandbox sandbox) {
    this.folders = folders;
    this.env = env;
    this.sandbox = sandbox;
    folder = folders.getFirst();
  }

  /** The files that may mark a framework in this folder, in the order that they are tried. */
  List<Path> marks() {
    Stream<String> packages =
        Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
            .filter(name -> name.matches("\\w+") && !name.matches("tests?"))
            .sorted()
            .flatMap(name -> Stream.of(name + "/main.py", name + "/app.py", name + "/__init__.py"))
            .filter(name ->
                name.matches("(app|src)/.*")
                    || Files.exists(folder.resolve(name).resolveSibling("__init__.py")));
    return Stream.of(
            Stream.of(
                "manage.py", "app.py", "main.py", "wsgi.py", "asgi.py", "server.py", "api.py"),
            packages,
            Stream.of("bin/rails", "artisan", "pom.xml", "build.gradle", "build.gradle.kts"),
            Stream.of("hugo", "config", "config/_default/hugo", "config/_default/config")
                .flatMap(name -> Stream.of(".toml", ".yaml", ".yml", ".json").map(name::concat)))
        .flatMap(names -> names)
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .toList();
  }

  /** The server that a file marks, if it marks one. */
  Optional<ServerSpec> server(Path file) {
    String name = folder.relativize(file).toString();
    String text = read(file);
    if (name.equals("manage.py") && text.contains("DJANGO_SETTINGS_MODULE"))
      return server("Django", python() + " manage.py runserver 127.0.0.1:$PORT", 8000);
    if (name.endsWith(".py")) return pythonApp(name, text);
    if (name.equals("bin/rails"))
      return server("Rails", wrapper("ruby", name) + " server -p $PORT", 3000);
    if (name.equals("artisan")) return server("Laravel", "php artisan serve --port=$PORT", 8000);
    if (name.equals("pom.xml") && text.contains("spring-boot"))
      return springBoot(buildTool("mvnw", "mvn") + " spring-boot:run");
    // A daemon's child would outlive its terminal.
    if (name.startsWith("build.gradle") && text.matches("(?s).*(springframework|spring)\\.boot.*"))
      return springBoot(buildTool("gradlew", "gradle") + " bootRun --no-daemon");
    if (name.matches("(config/_default/)?hugo\\.\\w+")
        || (name.startsWith("config")
            && text.matches("(?is).*baseurl.*")
            && Files.isDirectory(folder.resolve("content"))))
      return server("Hugo", "hugo server --port $PORT", 1313);
    return Optional.empty();
  }

  private Optional<ServerSpec> server(String name, String command, int port) {
    return Optional.of(
        new ServerSpec(
            name,
            command,
            command,
            folder,
            Map.of(),
            new ServerSpec.Port(ServerSpec.Binding.FREE, port),
            true,
            ""));
  }

  private Optional<ServerSpec> pythonApp(String name, String text) {
    Matcher framework = PYTHON_IMPORT.matcher(text);
    Matcher app = PYTHON_APP.matcher(text);
    Matcher factory = PYTHON_FACTORY.matcher(text);
    boolean built = app.find();
    if (!framework.find() || !(built || factory.find())) return Optional.empty();
    String module = name.replaceFirst("(/__init__)?\\.py$", "").replace('/', '.');
    String target =
        Text.shellLine(
            List.of(
                module
                    + ":"
                    + (built ? requireNonNullElse(app.group(1), app.group(2)) : factory.group(1))));
    if (framework.group(1).equals("fastapi"))
      return server(
          "FastAPI",
          python()
              + " -m uvicorn "
              + target
              + (built ? "" : " --factory")
              + " --reload --port $PORT",
          8000);
    return server(
        "Flask", python() + " -m flask --app=" + target + " run --debug --port $PORT", 5000);
  }

  /** The project's virtualenv, else its package manager's, else the caller's Python. */
  private String python() {
    for (Path each : folders)
      for (String name : List.of(".venv", "venv", "env", ".env")) {
        Path python = each.resolve(name + "/bin/python");
        if (Files.isExecutable(python))
          return Text.shellLine(List.of(folder.relativize(python).toString()));
      }
    for (List<String> manager :
        List.of(
            List.of("uv.lock", "uv"),
            List.of("poetry.lock", "poetry"),
            List.of("pdm.lock", "pdm"),
            List.of("Pipfile", "pipenv")))
      if (folders.stream().anyMatch(each -> Files.exists(each.resolve(manager.getFirst())))
          && Programs.exists(manager.getLast(), env)) return manager.getLast() + " run python";
    return Programs.exists("python3", env) ? "python3" : "python";
  }

  private Optional<ServerSpec> springBoot(String command) {
    int port =
        Stream.of("properties", "yml", "yaml")
            .flatMap(kind ->
                SPRING_PORT
                    .matcher(
                        read(folder.resolve("src/main/resources/application." + kind))
                            .replace("\r", ""))
                    .results())
            .map(found -> Integer.valueOf(found.group(1)))
            .findFirst()
            .orElse(8080);
    return server("Spring Boot", "env SERVER_PORT=$PORT " + command, port);
  }

  private String buildTool(String script, String installed) {
    return folders.stream()
        .map(each -> each.resolve(script))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(path -> wrapper("sh", folder.relativize(path).toString()))
        .orElse(installed);
  }

  /** The words that run a script of the project's, also where a checkout has lost its mode. */
  private String wrapper(String interpreter, String script) {
    if (!Files.isExecutable(folder.resolve(script))) return interpreter + " " + script;
    return script.contains("/") ? script : "./" + script;
  }

  /** A file's text; empty for one that cannot be read, and so marks nothing. */
  private String read(Path file) {
    if (sandbox.hides(file)) return "";
    try (InputStream in = Files.newInputStream(file)) {
      return Text.withoutByteOrderMark(new String(in.readNBytes(1 << 20), UTF_8));
    } catch (IOException unreadable) {
      return "";
    }
  }
}
