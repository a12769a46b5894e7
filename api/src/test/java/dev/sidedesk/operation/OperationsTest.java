package dev.sidedesk.operation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OperationsTest {
  private static final Map<Kind, Class<? extends Operation>> SWITCHES =
      Map.of(
          Kind.BROWSER,
          PageOperation.class,
          Kind.TERMINAL,
          TerminalOperation.class,
          Kind.DESKTOP,
          DesktopOperation.class);

  @Test
  void anOperationSuitsExactlyTheTabsWhoseSwitchHasIt() {
    for (Class<? extends Operation> type : Operations.ALL)
      SWITCHES.forEach((kind, handled) ->
          assertThat(Fields.declared(type).getFirst().appliesTo(kind))
              .as("%s on a %s", type, kind)
              .isEqualTo(handled.isAssignableFrom(type)));
  }

  @Test
  void aStepRunsInTheDocumentedOrder() {
    ObjectNode fields =
        (ObjectNode)
            Json.read(
                "{\"read\":true,\"wait_for\":\"a\",\"script\":\"1\",\"keys\":\"a\",\"type\":\"a\",\"click\":\"e1\",\"url\":\"a\",\"size\":\"400x400\"}");
    assertThat(Interaction.parse(fields).own().inOrderOf(PageOperation.class))
        .extracting(operation -> operation.getClass().getSimpleName())
        .containsExactly("SetSize", "Navigate", "Click", "Type", "Keys", "Script", "Wait", "Read");
  }
}
