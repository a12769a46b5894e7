package dev.sidedesk.page.handler;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Limits;
import dev.sidedesk.call.operation.Upload;
import dev.sidedesk.security.permission.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Supplies files to a file input, or to a control that asks for them. */
public record Uploading(PageContext context, Sandbox sandbox) {
  public PageResult upload(Upload upload) {
    List<Path> given = upload.upload().stream().map(context.step().caller()::resolve).toList();
    List<Path> files = given.stream().flatMap(this::filesOf).toList();
    Field field = Field.find(context, upload.into(), true);
    boolean wantsFolder = field.traits().folder();
    if (wantsFolder && (given.size() > 1 || !Files.isDirectory(given.getFirst())))
      throw new Failure(ErrorCode.BAD_TARGET, field + " takes one folder.");
    if (field.kind() == Field.Kind.FILE
        && !wantsFolder
        && files.size() > 1
        && !field.traits().multiple())
      throw new Failure(ErrorCode.BAD_TARGET, field + " takes one file.");
    ActionSettler settler = context.beginAction();
    if (!context.page().chooser().offer(given, context.call(), () -> openChooser(field)))
      throw new Failure(
          ErrorCode.NO_EFFECT,
          field
              + " did not ask for files. Name the file input, hidden or not, or the control that opens it.");

    settler.await();
    return new PageResult.Uploaded(field.element(), files);
  }

  private void openChooser(Field field) {
    if (field.kind() == Field.Kind.FILE) context.input().openFileChooser(field);
    else new Pointer(context).clickQuietly(field.element().ref());
  }

  /** A file, or all the files in a folder. */
  private Stream<Path> filesOf(Path path) {
    sandbox.checkReadable(path);
    try (Stream<Path> all =
        Files.isDirectory(path) ? Files.walk(path.toRealPath()) : Stream.of(path)) {
      List<Path> files =
          all.filter(Files::isRegularFile).limit(Limits.LIST_ITEMS + 1).sorted().toList();
      if (files.size() > Limits.LIST_ITEMS)
        throw Failure.limit(
            path + " has more than " + Limits.LIST_ITEMS + " files. Give a smaller folder.");
      if (files.isEmpty() || !files.stream().allMatch(Files::isReadable))
        throw new Failure(
            ErrorCode.NO_FILE,
            "There is no readable file " + (Files.isDirectory(path) ? "in " : "") + path + ".");
      files.forEach(sandbox::checkReadable);
      return files.stream();
    } catch (IOException | UncheckedIOException e) {
      throw new Failure(ErrorCode.NO_FILE, path + " cannot be read: " + e.getMessage());
    }
  }
}
