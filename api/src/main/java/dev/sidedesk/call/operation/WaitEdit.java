package dev.sidedesk.call.operation;

import java.util.List;

/** Waits until a page runs some files as they are now. */
public record WaitEdit(
    @Doc(
            value =
                "Waits until the page or its server runs these files as they are now, and reloads the page if nothing else updates it. true stands for what changed in the project since the tab's last wait_edit, or its opening.",
            brief =
                "After an edit: files, or [\"true\"] for all changed. Waits until the page runs them",
            on = Kind.BROWSER)
        List<String> waitEdit)
    implements PageOperation {
  public boolean meansAllChanged() {
    return waitEdit.size() == 1 && waitEdit.getFirst().equalsIgnoreCase("true");
  }

  @Override
  public String describe() {
    return "wait for an edit";
  }

  @Override
  public void validate(Step step) {
    Step.require(
        waitEdit.stream().noneMatch(String::isBlank), "\"wait_edit\" takes paths, or true.");
  }

  @Override
  public boolean isRequested() {
    return waitEdit.size() > 1 || !waitEdit.getFirst().equalsIgnoreCase("false");
  }

  @Override
  public List<Need> needs() {
    return meansAllChanged() ? List.of() : waitEdit.stream().<Need>map(Need.File::new).toList();
  }

  @Override
  public List<String> resultFields() {
    return List.of("edits");
  }

  @Override
  public double defaultTimeout() {
    return 30;
  }
}
