package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.BuildVersion;
import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.route.TabActions;
import java.nio.file.Path;
import java.util.Locale;
import java.util.StringJoiner;

/** What {@code serve status} says. */
public final class Status {
  private Status() {}

  public static ObjectNode of(Desk desk, Path socket) {
    long pid = ProcessHandle.current().pid();
    ObjectNode json =
        Json.object()
            .put("ok", true)
            .put("pid", pid)
            .put("socket", socket.toString())
            .put("version", BuildVersion.current())
            .put("protocol", BuildVersion.PROTOCOL)
            .put("window", desk.hasWindow())
            .put("log", desk.owners().home().log().toString());
    StringJoiner text = new StringJoiner("\n");
    text.add(
        "Sidedesk "
            + BuildVersion.current()
            + " is running (pid "
            + pid
            + ", "
            + (desk.hasWindow() ? "with a window" : "no window")
            + ").");
    text.add("Socket: " + socket).add("Log: " + desk.owners().home().log());
    if (desk.sandbox().ceiling().restricts()) {
      json.set("permissions", desk.sandbox().ceiling().json());
      text.add("Permissions: " + desk.sandbox().describe());
    }
    ArrayNode owners = json.putArray("owners");
    for (Owner owner : desk.owners().all()) {
      if (owner.tabs().isEmpty() && owner.control() == Control.OPEN) continue;
      String control = owner.control().name().toLowerCase(Locale.ROOT);
      owners
          .addObject()
          .put("owner", owner.name())
          .put("control", control)
          .set("tabs", Json.array(owner.tabs(), TabActions::describe));
      text.add(
          Text.line(owner.name(), 200)
              + (owner.control() == Control.OPEN ? "" : " (" + control + ")"));
      owner
          .tabs()
          .forEach(tab ->
              text.add(
                  "  " + tab.id() + " " + tab.kind().wire() + " " + Text.quote(tab.title(), 80)));
    }
    if (owners.isEmpty()) text.add("No tabs are open.");
    return desk.outputFilter().json(json.put("text", text.toString()));
  }
}
