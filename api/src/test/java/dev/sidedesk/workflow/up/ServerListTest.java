package dev.sidedesk.workflow.up;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.security.permission.SavedCeiling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerListTest {
  @TempDir Path project;

  private List<ServerSpec> find(String name, String text) throws IOException {
    PrivateFiles.write(project.resolve(name), text.replace('`', '"').getBytes(ISO_8859_1), false);
    return list().find(project).servers();
  }

  private ServerList list() {
    Map<String, String> env = Map.of("HOME", project.toString(), "PATH", "/nowhere");
    return new ServerList(project, env, new Sandbox(SavedCeiling.NONE, env));
  }

  private Path write(String name, String text) throws IOException {
    Path file = project.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text.replace('`', '"'));
  }

  @Test
  void eachSourceGivesWayToTheOneBeforeIt() throws IOException {
    write("hugo.toml", "");
    assertThat(commands()).containsExactly("hugo server --port $PORT");
    write("package.json", "{`scripts`:{`start`:`a`}}");
    assertThat(commands()).containsExactly("npm run start");
    write("Procfile", "release: migrate\nworker: charge\nweb: serve");
    assertThat(commands()).containsExactly("serve");
    assertThat(list().find(project).leftOut())
        .containsExactly(
            "Procfile (release)", "Procfile (worker)", "package.json (start)", "hugo.toml (Hugo)");
    write("package.json", "{`scripts`:{`start`:`a`,`dev`:`b`}}");
    assertThat(commands()).containsExactly("npm run dev");
    write("Procfile.dev", "web: watch\ncss: sass");
    assertThat(commands()).containsExactly("watch", "sass");
    write(".claude/launch.json", "{`configurations`:[{`program`:`a.js`}]}");
    write("Procfile.dev", "broken");
    assertThat(commands()).containsExactly("node a.js");
    assertThat(list().choose(project, "Procfile").servers())
        .extracting(ServerSpec::command)
        .containsExactly("charge", "serve");
    assertThat(list().choose(project, "hugo.toml").part()).isEqualTo("Hugo");
    assertThat(list().choose(project, ".claude/launch.json").servers().getFirst().folder())
        .isEqualTo(project);
    assertThatThrownBy(() -> list().choose(project, "Procfile.test"))
        .hasMessageContaining("no file");
  }

  private List<String> commands() {
    return list().find(project).servers().stream().map(ServerSpec::command).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "manage.py|DJANGO_SETTINGS_MODULE||python manage.py runserver 127.0.0.1:$PORT",
        "manage.py|DJANGO_SETTINGS_MODULE|.venv/bin/python|.venv/bin/python manage.py runserver 127.0.0.1:$PORT",
        "app.py|import flask~site = flask.Flask(__name__)|venv/bin/python|venv/bin/python -m flask --app=app:site run --debug --port $PORT",
        "shop/__init__.py|from flask import Flask~def create_app():||python -m flask --app=shop:create_app run --debug --port $PORT",
        "app/main.py|from fastapi import FastAPI~api: FastAPI = FastAPI()||python -m uvicorn app.main:api --reload --port $PORT",
        "bin/rails|''|bin/rails|bin/rails server -p $PORT",
        "artisan|''||php artisan serve --port=$PORT",
        "pom.xml|spring-boot-maven-plugin|mvnw|env SERVER_PORT=$PORT ./mvnw spring-boot:run",
        "build.gradle.kts|id(`org.springframework.boot`)||env SERVER_PORT=$PORT gradle bootRun --no-daemon",
        "config/_default/hugo.yaml|''||hugo server --port $PORT"
      })
  void aFrameworkIsStartedWithTheProjectsOwnTools(
      String mark, String text, String tool, String command) throws IOException {
    write(mark, "\uFEFF" + text.replace("~", "\r\n"));
    if (tool != null) assertThat(write(tool, "").toFile().setExecutable(true)).isTrue();
    assertThat(commands()).containsExactly(command);
    assertThat(list().choose(project, mark).servers().getFirst().command()).isEqualTo(command);
  }

  @Test
  void filesThatOnlyShareAFrameworksNamesMarkNothing() throws IOException {
    for (String name : List.of("main.py", "manage.py", "pom.xml", "config.toml"))
      write(name, "app = 1");
    assertThatThrownBy(this::commands).hasMessageContaining("is no project of Django");
  }

  @Test
  void aProcfileGetsDotEnv() throws IOException {
    write("Procfile", "web: serve");
    write(
        ".env",
        "\uFEFF  # ours\r\nexport A=1 # one\r\nB='x # y'\r\nC=`a\\nb`\r\nD=`two\r\nlines`\r\nE=\r\nF=a\\nb\r\nPORT=3100\r\n");
    ServerSpec web = list().find(project).servers().getFirst();
    assertThat(web.env())
        .isEqualTo(
            Map.of("A", "1", "B", "x # y", "C", "a\nb", "D", "two\nlines", "E", "", "F", "a\\nb"));
    assertThat(web.port().number()).isEqualTo(3100);
    write(".env", "A=1\nhunter2");
    assertThatThrownBy(this::commands)
        .hasMessageContaining("Line 2")
        .hasMessageNotContaining("hunter2");
    write(".env", "A=`open\nB=2");
    assertThatThrownBy(this::commands).hasMessageContaining("not closed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node /app/node_modules/.bin/vite --port 3000|vite|true",
        "node /app/node_modules/.bin/vite preview|vite|false",
        "node /usr/lib/yarn.js dev|yarn run dev|true",
        "/usr/bin/python3.12 manage.py runserver 8001|.venv/bin/python manage.py runserver 127.0.0.1:$PORT|true",
        "node /app/docs/server.js|node server.js|false",
        "node /app/server.js|A=1 node --watch ./server.js|true",
        "php -S localhost:8000|php -S 127.0.0.1:$PORT|true"
      })
  void aCommandIsKnownHoweverItIsSpelt(String process, String command, boolean same) {
    assertThat(CommandWords.same(process, command, Path.of("/app"))).isEqualTo(same);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Procfile|''|Procfile names no process",
        "Procfile|release: migrate|Procfile names no process",
        "Procfile|worker: charge|has no web process",
        "Procfile|web: café|not saved as UTF-8",
        "package.json|{`scripts`:{`dev`:``}}|package.json has no dev or start script",
        ".claude/launch.json|{`configurations`:[]}|launch.json has no configurations"
      })
  void aFileThatStartsNothingIsNamedWithTheCause(String name, String text, String cause) {
    assertThatThrownBy(() -> find(name, text))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "`env`:{`A`:null}|The variable \"A\" of \"web\" is null",
        "`env`:[`A=1`]|must be an object",
        "`args`:[[`x`]]|An argument of \"web\" is [",
        "`cwd`:null|\"cwd\" of \"web\" is null",
        "`runtimeArg`:[`dev`]|Did you mean \"runtimeArgs\"?"
      })
  void aValueThatWouldBeStartedAsAnotherIsRefused(String field, String cause) {
    assertThatThrownBy(() ->
            find(
                ".claude/launch.json",
                "{`configurations`:[{`name`:`web`,`program`:`a.js`," + field + "}]}"))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(cause);
  }

  @Test
  void numbersAndOtherToolsKeysAreTaken() throws IOException {
    assertThat(
            find(
                ".claude/launch.json",
                "{`configurations`:[{`type`:`node`,`request`:`launch`,`envFile`:`x`,`runtimeExecutable`:` node `,`port`:3000.0,`program`:`a.js`,`args`:[1.50],`env`:{`DEBUG`:true}}]}"))
        .singleElement()
        .satisfies(
            server -> assertThat(server.command()).isEqualTo("node a.js 1.50"),
            server -> assertThat(server.env()).containsEntry("DEBUG", "true"),
            server -> assertThat(server.port().fixed()).isEqualTo(3000));
  }
}
