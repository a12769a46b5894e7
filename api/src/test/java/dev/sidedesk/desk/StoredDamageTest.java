package dev.sidedesk.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.Fuzz;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.call.Caller;
import dev.sidedesk.client.Address;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.engine.NoWebViews;
import dev.sidedesk.record.journal.Journal;
import dev.sidedesk.security.permission.Ceiling;
import dev.sidedesk.security.permission.SavedCeiling;
import dev.sidedesk.security.secret.Secrets;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each stored format under seeded damage to its shape. {@code -Dfuzz.rounds} sets how much. */
class StoredDamageTest {
  private static final int ROUNDS = Fuzz.ROUNDS / 200;
  private static final String INSTANCE = "test-" + Text.token();
  private static final String CEILING =
      "{`network`:{`mode`:`allowlist`,`hosts`:[`a.example`]},`mounts`:[{`path`:`/srv`,`mode`:`ro`}],`programs`:[`git`]}";

  /** Each file's fields beside its version. */
  private static final Map<String, String> SOUND =
      Map.ofEntries(
          Map.entry(
              "tabs",
              "`reason`:`why`,`owners`:[{`name`:`o`,`root`:`/`,`kept`:false,`folded`:false,`counts`:{`browser`:1},`tabs`:[{`tab`:`w1`,`kind`:`browser`,`name`:``,`agents`:[``],`engine`:`webview`,`auto`:false,`color_scheme`:`dark`,`mobile`:false,`refs`:9,`size`:`900x700`,`session`:``,`network`:{`offline`:true},`url`:`http://a.localhost/`,`title`:`A`},{`tab`:`d1`,`kind`:`desktop`,`vnc`:`127.0.0.1:9`,`folder`:`d-1`}]}]"),
          Map.entry(
              "comments",
              "`last`:1,`comments`:[{`id`:`c1`,`tab`:`w1`,`place`:`a`,`area`:`1,2,3,4`,`picture`:`/p`,`resolved`:false,`line`:-1,`flow`:``,`thread`:[{`from`:`person`,`text`:`a`,`read`:false},{`from`:`agent`,`text`:`b`,`read`:true}]}]"),
          Map.entry("sites", "`sites`:{`p1.localhost`:[`/a`,`/a`,`/a/b`]},`opened`:[`/a/x`]"),
          Map.entry(
              "cookies",
              "`cookies`:[{`from`:`https://a.example/`,`cookie`:`a=1; Secure; Partitioned`,`path`:`/`,`topSite`:`b.example`,`crossSite`:true}]"),
          Map.entry("carried", "`origins`:{`http://a.localhost`:{`key`:`digest`}}"),
          Map.entry("engines", "`engine`:`webview`"),
          Map.entry("control", "`project`:`READ_ONLY`,`tabs`:{`w1`:`PAUSED`}"),
          Map.entry("desktop", "`acknowledged`:true"),
          Map.entry("window", "`window`:[1,2,900,700],`pinned`:true"),
          Map.entry("recent", "`folders`:[`/a`,`/b`]"),
          Map.entry("key", "`value`:`a-made-up-model-key`,`site`:``"),
          Map.entry("secret", "`value`:`a-made-up-value`,`site`:`a.example`"),
          Map.entry(
              "settings",
              "`theme`:`dark`,`font`:`A`,`font_size`:14,`shell`:`sh`,`engine`:`auto`,`editor`:`vi`"),
          Map.entry("journal", "`time`:`t`,`ok`:true,`text`:`a`,`path`:`/p`,`request`:{}"));

  @TempDir static Path scratch;
  private Map<String, String> env = Map.of();

  @AfterAll
  static void removeSocketFolder() throws IOException {
    PrivateFiles.deleteTree(Address.of(Map.of("SIDEDESK_INSTANCE", INSTANCE)).folder());
  }

  private static String sound(String format) {
    return ("{`version`:1," + SOUND.getOrDefault(format, "") + "}").replace('`', '"');
  }

  private void newHome() throws IOException {
    env =
        Map.of(
            "HOME",
            Files.createTempDirectory(scratch, "home").toString(),
            "SIDEDESK_INSTANCE",
            INSTANCE);
  }

  private Path file(String format) {
    Home home = Home.of(env);
    return switch (format) {
      case "tabs" -> home.tabs();
      case "window", "recent" -> home.folder().resolve(format + ".json");
      case "key", "settings" -> Home.config(env).resolve(format + ".json");
      case "secret" -> Home.config(env).resolve("secrets/a.json");
      case "journal" -> home.owner("o").resolve("journal.jsonl");
      default -> home.owner("o").resolve(format + ".json");
    };
  }

  private Path write(String format, String text) throws IOException {
    PrivateFiles.write(file(format), text.getBytes(UTF_8), false);
    return file(format);
  }

  /** Starts a desk, has it read every file, and returns all that it said. */
  private String start() throws IOException {
    Desk desk = new Desk(env, SavedCeiling.NONE, new NoWebViews());
    Caller caller = Caller.of(scratch, "o", null, env);
    Owner owner = desk.owners().get("o", scratch);
    List<String> said = new ArrayList<>();
    new StateFile(file("desktop"), StoredFormat.DESKTOP, said::add).read();
    new StateFile(file("window"), StoredFormat.WINDOW, said::add).read();
    new Journal(owner.folder(), said::add).entries();
    for (String call :
        List.of(
            "{`action`:`open`,`url`:`about:blank`}",
            "{`action`:`interact`,`tab`:`w1`}",
            "{`action`:`comments`}",
            "{`action`:`list`}")) {
      JsonNode reply =
          desk.submit(caller, Json.read(call.replace('`', '"'))).answer().join().json();
      assertThat(reply.at("/error/code").asText()).as(reply.toString()).isNotEqualTo("internal");
      said.add(reply.path("text").asText());
    }
    said.add("control: " + owner.control());
    desk.handOver("the test is over", Failure.malformed("Over."));
    return String.join("\n", said);
  }

  private static List<String> setAside(Path file) throws IOException {
    List<String> contents = new ArrayList<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(
            requireNonNull(file.getParent()), file.getFileName() + ".aside-*")) {
      for (Path each : files) contents.add(Files.readString(each));
    }
    return contents;
  }

  @Test
  void soundFilesAreReadWithoutAWord() throws IOException {
    newHome();
    for (String format : SOUND.keySet()) write(format, sound(format));
    assertThat(start())
        .contains("w1", "d1", "c1", "control: READ_ONLY")
        .doesNotContain("damaged", "aside", "cannot be used");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tabs",
        "comments",
        "sites",
        "cookies",
        "carried",
        "engines",
        "control",
        "desktop",
        "window",
        "recent",
        "journal",
        "key",
        "secret",
        "settings"
      })
  void theDeskStartsAndSaysWhatItCouldNotUse(String format) throws IOException {
    Random random = new Random(format.hashCode());
    int told = 0;
    for (int round = 0; round < ROUNDS * (format.matches("tabs|comments") ? 4 : 1); round++) {
      Damage damage = Damage.to(sound(format), random);
      newHome();
      write("tabs", sound("tabs"));
      Path file = write(format, damage.text());
      String said;
      try {
        said = start();
      } catch (RuntimeException e) {
        throw new AssertionError(damage.text(), e);
      }
      String about = damage.text() + "\n" + said;
      boolean named = said.contains(file.toString());
      if (damage.retyped()) assertThat(named).as(about).isTrue();
      // What the person wrote or saved stays in its place, and so do the journal's sound lines.
      if (format.matches("key|secret|settings|journal"))
        assertThat(Files.readString(file)).as(about).startsWith(damage.text());
      else
        assertThat(setAside(file)).as(about).isEqualTo(named ? List.of(damage.text()) : List.of());
      if (format.equals("control"))
        assertThat(said).as(about).contains(named ? "control: PAUSED" : "control: READ_ONLY");
      if (format.equals("secret") && !damage.text().contains("\"site\":\"\""))
        assertThatThrownBy(() -> Secrets.of(env).reveal("{{secret:a}}", "b.example"))
            .as(about)
            .isInstanceOf(Failure.class);
      if (named) told++;
    }
    assertThat(told).isGreaterThan(ROUNDS / 3);
  }

  @Test
  void whatIsSoundInADamagedFileIsKeptAndTheDamageIsToldOnce() throws IOException {
    newHome();
    write("comments", sound("comments").replace("\"comments\":[", "\"comments\":[{},"));
    write("tabs", sound("tabs").replace("\"tab\":\"d1\",", ""));
    assertThat(start())
        .contains(
            "damaged at comments[0].id",
            "damaged at owners[0].tabs[1].tab",
            "Comment c1",
            "w1 browser");
    assertThat(start()).contains("c1", "w1 browser").doesNotContain("damaged");
  }

  @Test
  void aDamagedCeilingIsNeverTakenForAWiderOne() throws IOException {
    newHome();
    Map<String, String> asking = new HashMap<>(env);
    asking.put(
        Ceiling.VARIABLE,
        Files.writeString(scratch.resolve("permissions.json"), CEILING.replace('`', '"'))
            .toString());
    Ceiling saved = SavedCeiling.settle(asking, true).ceiling();
    Files.delete(Address.of(env).folder().resolve("ceiling.json"));
    Path file = Home.of(env).ceiling();
    String sound = Files.readString(file);
    Random random = new Random(1);
    for (int round = 0; round < 10 * ROUNDS; round++) {
      String text = Damage.to(sound, random).text();
      Files.writeString(file, text);
      try {
        assertThat(SavedCeiling.read(env).map(SavedCeiling::ceiling)).as(text).contains(saved);
      } catch (Failure refused) {
        assertThat(refused).hasMessageContainingAll(file.toString(), "no desk starts");
      }
    }
  }
}
