package dev.sidedesk.workflow.up;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.security.permission.SavedCeiling;
import java.io.IOException;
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
    return ServerList.find(
        project, project, new Sandbox(SavedCeiling.NONE, Map.of("HOME", project.toString())));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Procfile|''|Procfile names no process",
        "Procfile|release: migrate|Procfile names no process",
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
            server ->
                assertThat(server.env())
                    .containsEntry("DEBUG", "true")
                    .containsEntry("PORT", "3000"));
  }
}
