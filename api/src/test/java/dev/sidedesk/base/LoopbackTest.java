package dev.sidedesk.base;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoopbackTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost",
        "LOCALHOST",
        "app.shop.localhost",
        "127.0.0.1",
        "127.8.9.255",
        "0.0.0.0",
        "::1",
        "[::1]",
        "[::]"
      })
  void thisMachine(String host) {
    assertThat(Loopback.isHost(host)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "localhost.example",
        "notlocalhost",
        "127.0.0.1.example",
        "127.0.0.256",
        "128.0.0.1",
        "::2",
        "localhost:80"
      })
  void elsewhere(String host) {
    assertThat(Loopback.isHost(host)).isFalse();
  }
}
