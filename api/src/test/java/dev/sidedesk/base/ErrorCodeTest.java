package dev.sidedesk.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ErrorCodeTest {
  /** Page scripts and the thin client cannot use the enum, and spell its codes as text. */
  @Test
  void everyCodeThatIsSpelledAsTextIsListed() throws IOException {
    Pattern use =
        Pattern.compile("(?:new Refusal|new Unreachable|console\\.refuse)\\(\\s*\"(\\w+)\"");
    Set<String> used = new TreeSet<>();
    for (String folder : List.of("src/main/js", "src/main/java", "../app/src/main/java")) {
      try (Stream<Path> files = Files.walk(Path.of(folder))) {
        for (Path file : files.filter(Files::isRegularFile).toList())
          use.matcher(Files.readString(file)).results().forEach(found -> used.add(found.group(1)));
      }
    }
    assertThat(used)
        .contains("covered", "no_desk")
        .isSubsetOf(Stream.of(ErrorCode.values()).map(ErrorCode::wire).toList());
  }
}
