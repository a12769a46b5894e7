package dev.sidedesk.base.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidedesk.base.Failure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @TempDir Path home;

  private Settings read(String text, Charset encoding) throws IOException {
    Map<String, String> env = Map.of("HOME", home.toString());
    PrivateFiles.write(Settings.file(env), text.getBytes(encoding), false);
    return Settings.read(env);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"shel\": \"zsh\"}|UTF-8|Did you mean \"shell\"?",
        "{\"fontSize\": 15}|UTF-8|Did you mean \"font_size\"?",
        "{\"font\": \"Café\"}|ISO-8859-1|not saved as UTF-8",
        "{}|UTF-16|not saved as UTF-8",
        "{\"shell\": [\"zsh\"]}|UTF-8|\"shell\" is a text",
        "{\"font_size\": \"14px\"}|UTF-8|\"font_size\" is a number",
        "{\"version\": \"two\"}|UTF-8|format version"
      })
  void aFileThatWouldBeMisreadIsRefusedWithTheCause(String text, Charset encoding, String cause) {
    assertThatThrownBy(() -> read(text, encoding))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("settings.json", cause);
  }

  @Test
  void aFileAsAnEditorSavesItIsRead() throws IOException {
    assertThat(
            read(
                "\ufeff{\r\n// mine\r\n\"$schema\": \"x\", \"font\": \"Café\", \"font_size\": \"15\", \"shell\": null,\r\n}",
                UTF_8))
        .isEqualTo(new Settings("system", "Café", 15, "", "auto", "", true));
  }
}
