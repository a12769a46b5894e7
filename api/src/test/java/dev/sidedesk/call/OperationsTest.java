package dev.sidedesk.call;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.operation.DesktopOperation;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.Operation;
import dev.sidedesk.call.operation.Operations;
import dev.sidedesk.call.operation.PageOperation;
import dev.sidedesk.call.operation.TerminalOperation;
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
