package dev.sidedesk.workflow.goal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

class ProxiesTest {
  private static String proxy(String url, Map<String, String> env) {
    return Proxies.forAddress(HttpUrl.get(url), env)
        .map(found -> found.getHostString() + ":" + found.getPort())
        .orElse("none");
  }

  @Test
  void theUsualVariablesChooseTheProxy() {
    assertThat(proxy("https://models.example/", Map.of("HTTPS_PROXY", "http://gate:3128")))
        .isEqualTo("gate:3128");
    assertThat(proxy("https://models.example/", Map.of("https_proxy", "gate:8")))
        .isEqualTo("gate:8");
    assertThat(
            proxy("https://a.example/", Map.of("HTTPS_PROXY", "gate:8", "NO_PROXY", "b, .Example")))
        .isEqualTo("none");
    assertThat(proxy("http://localhost:1/", Map.of("HTTP_PROXY", "gate:8"))).isEqualTo("none");
    assertThatThrownBy(() -> proxy("https://a.example/", Map.of("HTTPS_PROXY", "socks5://gate:8")))
        .hasMessageContaining("HTTPS_PROXY");
  }
}
