package dev.sidedesk.desk.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.call.Request;
import dev.sidedesk.tab.PendingCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyedCallsTest {
  @TempDir Path folder;

  @Test
  void aDamagedFileOfKeysIsSetAsideAndItsSoundKeysStillHold() throws IOException {
    Caller caller = Caller.of(folder, "o", null, Map.of());
    Path file = folder.resolve("keys");
    List<String> told = new ArrayList<>();
    JsonNode call = Json.object().put("action", "close").put("tab", "w1");
    AtomicInteger runs = new AtomicInteger();
    Consumer<String> afterRestart =
        key ->
            new KeyedCalls(file, told::add)
                .once(
                    caller,
                    key,
                    call,
                    Request.parse(call),
                    () -> {
                      runs.incrementAndGet();
                      return PendingCall.answered(caller, FinishedReply.of(Json.object()));
                    });
    afterRestart.accept("first");
    Files.writeString(file, "7f3a", StandardOpenOption.APPEND);
    Stream.of("second", "first", "second").forEach(afterRestart);
    assertThat(runs).hasValue(2);
    assertThat(told).singleElement().asString().contains(file.toString(), "set aside");
  }
}
