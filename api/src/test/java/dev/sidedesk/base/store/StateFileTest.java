package dev.sidedesk.base.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateFileTest {
  @TempDir Path folder;
  private final List<String> told = new ArrayList<>();

  private List<String> contents() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      List<String> all = new ArrayList<>();
      for (Path file : files.toList()) all.add(Files.readString(file));
      return all;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"version\":1,\"a|rw-------",
        "{\"version\":2}|rw-------",
        "{\"version\":1,\"a\":1}|r--------"
      })
  void aTruncatedNewerOrUnwritableFileIsReportedAndNeverOverwritten(String content, String mode)
      throws IOException {
    Path path =
        Files.setPosixFilePermissions(
            Files.writeString(folder.resolve("state"), content),
            PosixFilePermissions.fromString(mode));
    StateFile file = new StateFile(path, StoredFormat.DESKTOP, told::add);
    file.read();
    file.save(Json.object());
    assertThat(contents()).containsExactlyInAnyOrder(content, "{\"version\":1}");
    assertThat(told).singleElement().asString().contains("set aside");
  }
}
