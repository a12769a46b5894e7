package dev.sidedesk.security.permission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.Fuzz;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PermissionFuzzTest {
  @Test
  void aRewrittenLineHoldsNothingButQuotedWordsGlobsAndJoints() {
    Fuzz.parsed(
        List.of(
            "npm run dev -- --port=3000 2>&1 | cat", "cd 'a b' && ls \"c d\" *.js; echo a\\;b &"),
        Set.of(ErrorCode.NOT_PERMITTED),
        line -> ShellLine.rewrite(line, _ -> "listed"),
        rewritten -> {
          String bare =
              rewritten
                  .replace("'\\''", "")
                  .replace("'listed'", "P")
                  .replace("'cd'", "P")
                  .replaceAll("'[^']*+'", "w")
                  .replace(" 2>&1", "");
          assertThat(bare).matches("[\\w*?./~:=@%+, ;&|\\n-]*+");
          for (String command : bare.split("[;&|\\n]", -1))
            assertThat(command.strip()).matches("(?s)|P|P .*");
        });
  }

  @Test
  void aCeilingIsSavedAsItIsAndNeverPassesForANarrowerOne() {
    Ceiling narrow =
        PermissionsFile.settled(
            Json.read(
                "{\"network\":{\"mode\":\"allowlist\",\"hosts\":[\"*.a.com\",\"localhost:80\"]},\"mounts\":[{\"path\":\"/w\",\"mode\":\"rw\"},{\"path\":\"/w/r\"}],\"programs\":[\"sh\"]}"));
    Fuzz.parsed(
        List.of(Json.write(narrow.json())),
        Set.of(ErrorCode.MALFORMED, ErrorCode.BAD_PERMISSIONS),
        text -> PermissionsFile.settled(Json.readRequest(text)),
        ceiling -> {
          assertThat(PermissionsFile.settled(ceiling.json())).isEqualTo(ceiling);
          if (!ceiling.isWithin(narrow)) return;
          assertThat(
                  Stream.of("a.com", "b.com", "xa.com", "localhost", "127.0.0.1")
                      .filter(host -> ceiling.network().allows(host, 81)))
              .isEmpty();
          assertThat(ceiling.mountOf(Path.of("/w/r/x")).filter(Ceiling.Mount::writable)).isEmpty();
          assertThat(ceiling.mountOf(Path.of("/wx"))).isEmpty();
        });
  }
}
