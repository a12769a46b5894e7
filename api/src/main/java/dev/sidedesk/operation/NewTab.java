package dev.sidedesk.operation;

import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Size;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One tab to open, with the fields of {@link Action.Open}, and what to do in it. */
public record NewTab(
    Kind kind,
    @Nullable String command,
    @Nullable String workdir,
    @Nullable String profileFrom,
    boolean ackHiddenWorkspace,
    @Nullable String vnc,
    @Nullable String container,
    @Nullable String password,
    @Nullable String session,
    Interaction interaction) {
  /** The same from the released form. */
  public static NewTab of(Action.Open open) {
    return of(open, new OpenOptions(null), Interaction.of(open.step()));
  }

  static NewTab of(Action.Open open, OpenOptions later, Interaction interaction) {
    Kind kind =
        open.kind() == null && interaction.own().has(Navigate.class)
            ? Kind.BROWSER
            : impliedKind(open, interaction);
    Operations.checkKind(Fields.given(open), kind);
    ParsedStep.require(
        open.vnc() == null || open.container() == null, "Give \"vnc\" or \"container\", not both.");
    ParsedStep.require(
        open.password() == null || open.vnc() != null || open.container() != null,
        "\"password\" needs \"vnc\" or \"container\".");
    ParsedStep.require(
        open.profileFrom() == null
            || interaction
                .own()
                .find(Emulate.class)
                .filter(emulate -> "webview".equals(emulate.engine()))
                .isEmpty(),
        "\"profile_from\" needs the engine chromium.");
    interaction.checkKind(kind);
    Operations.checkKind(Fields.given(later), kind);
    Names.check("session", later.session());
    ParsedStep.require(
        later.session() == null || open.profileFrom() == null,
        "Give \"session\" or \"profile_from\", not both.");
    return new NewTab(
        kind,
        open.command(),
        open.workdir(),
        open.profileFrom(),
        open.ackHiddenWorkspace(),
        open.vnc(),
        open.container(),
        open.password(),
        later.session(),
        interaction);
  }

  private static Kind impliedKind(Action.Open open, Interaction interaction) {
    return Fields.given(open).isEmpty() && interaction.own().has(Run.class)
        ? Kind.TERMINAL
        : open.tabKind();
  }

  /** The size that the tab starts with, if the call sets one. */
  public Optional<Size> size() {
    return interaction.own().find(SetSize.class).map(SetSize::size);
  }
}
