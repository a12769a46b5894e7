package dev.sidedesk.page.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.Fuzz;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

class CookiesFuzzTest {
  private static final Cookies.Access FIRST_PARTY =
      new Cookies.Access(
          Cookies.Context.SAME_SITE, new Cookie.Partition("https://example.com", false), false);
  private static final List<String> SEEDS =
      List.of(
          "id=7; Path=/a; HttpOnly; SameSite=Lax",
          "a=b c; Domain=example.com; Max-Age=600; Secure",
          "x=\"y\"; Expires=Wed, 01 Jan 2070 00:00:00 GMT",
          "__Host-k=v; Secure; Path=/");

  @Test
  void aCookieStaysOnItsSiteBreaksNoHeaderAndOutlivesARestart(
      @org.junit.jupiter.api.io.TempDir Path folder) {
    HttpUrl site = HttpUrl.get("https://app.example.com/a/b");
    AtomicInteger stored = new AtomicInteger();
    Fuzz.texts(
        SEEDS,
        text -> {
          Path file = folder.resolve("cookies.json");
          Files.deleteIfExists(file);
          Cookies jar = new Cookies(file, trouble -> {});
          jar.set(site, text, FIRST_PARTY);
          jar.flush();
          String header = jar.header(site, FIRST_PARTY);
          assertThat(header).doesNotContain("\r", "\n", "\0");
          if (SEEDS.contains(text))
            assertThat(header).isEqualTo(text.substring(0, text.indexOf(';')));
          else if (!header.isEmpty()) stored.incrementAndGet();
          assertThat(jar.header(HttpUrl.get("https://example.org/a/b"), FIRST_PARTY)).isEmpty();
          // One that expires within the second may do so between the two looks.
          if (!text.matches("(?s).*Max-Age=0*[0-9](\\D.*)?"))
            assertThat(new Cookies(file, trouble -> {}).header(site, FIRST_PARTY))
                .isEqualTo(header);
        });
    assertThat(stored.get()).as("mutated cookies that were stored").isGreaterThan(Fuzz.ROUNDS / 10);
  }
}
