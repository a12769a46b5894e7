package dev.sidedesk.call;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Operation;
import dev.sidedesk.call.operation.Operations;
import dev.sidedesk.call.operation.Step;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RequestPropertyTest {
  private static final List<JsonNode> VALUES =
      Json.read(
              "[\"e1\",\"\",\"true\",true,false,null,2,-1,1.5,\"400x300\",\"3,4\",\"Enter\",[\"Shift\"],[],{\"a\":\"b\"},[{\"click\":\"e2\"}],\"back\",\"dark\",\"accept\",\"(\",\"right\"]")
          .valueStream()
          .toList();

  @Provide
  Arbitrary<ObjectNode> fields() {
    return Arbitraries.maps(
            Arbitraries.of(Operations.FIELDS.stream().map(Fields.Spec::name).toList()),
            Arbitraries.of(VALUES))
        .ofMaxSize(3)
        .map(map -> Json.object().setAll(map));
  }

  @Property(seed = "1", tries = 3000)
  void fieldsAreRefusedWithAReasonOrBecomeOperationsThatSpellThemAgain(
      @ForAll("fields") ObjectNode fields) {
    Step step;
    try {
      step = Interaction.parse(fields).own();
    } catch (Failure refused) {
      assertThat(refused.is(ErrorCode.MALFORMED)).as(refused.getMessage()).isTrue();
      assertThat(refused.getMessage()).hasSizeGreaterThan(10);
      return;
    }
    ObjectNode again = Fields.json(step.settings());
    step.operations().forEach(operation -> again.setAll(Fields.json((Record) operation)));
    assertThat(Interaction.parse(again).own().operations())
        .hasToString(step.operations().toString());
    assertThat(step.given().stream().map(Fields.Spec::name).filter(name -> !again.has(name)))
        .as("fields that nothing would act on")
        .isSubsetOf("read", "check", "wait_edit");
    if (step.onlyLooks()) assertThat(step.operations()).allMatch(Operation::onlyLooks);
    assertThat(step.operations()).allMatch(operation -> !operation.describe().isBlank());
  }
}
