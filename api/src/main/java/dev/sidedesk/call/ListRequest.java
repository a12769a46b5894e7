package dev.sidedesk.call;

import dev.sidedesk.call.operation.Doc;

/** The {@code list} action. */
@Doc(value = "Lists the owner's tabs.", example = "{\"action\":\"list\"}")
public record ListRequest() implements Request {
  @Override
  public boolean onlyLooks() {
    return true;
  }
}
