package dev.sidedesk.page.edit;

/**
 * One file's edit.
 *
 * @param mends whether the version before it broke the build
 */
record Edit(EditedFile file, Phrases phrases, boolean mends) {
  static Edit of(EditedFile file, ProjectTree tree) {
    return new Edit(
        file,
        new Phrases(tree.before(file.path(), file.text()), file.text()),
        tree.wasBroken(file.path(), file.text()));
  }

  long changed() {
    return file.changed();
  }
}
