package dev.sidedesk.page.operation;

import dev.sidedesk.operation.Upload;
import dev.sidedesk.permission.Sandbox;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Supplies files to a file input, or to a control that asks for them. */
public record Uploading(PageContext context, Sandbox sandbox) {
  public void upload(Upload upload) {
    List<Path> files = upload.upload().stream().map(context.step().caller()::resolve).toList();
    for (Path file : files) {
      sandbox.checkReadable(file);
      if (!Files.isRegularFile(file) || !Files.isReadable(file))
        throw new Failure(ErrorCode.NO_FILE, "There is no readable file " + file + ".");
    }
    Field field = Field.find(context, upload.into(), true);
    if (field.kind().equals("file") && files.size() > 1 && !field.traits().multiple())
      throw new Failure(ErrorCode.BAD_TARGET, field + " takes one file.");
    ActionSettler settler = context.beginAction();
    if (!context.page().chooser().offer(files, context.call(), () -> openChooser(field)))
      throw new Failure(
          ErrorCode.NO_EFFECT,
          field
              + " did not ask for files. Name the file input, hidden or not, or the control that opens it.");
    String list =
        files.stream().map(file -> file.getFileName().toString()).collect(Collectors.joining(", "));
    settler.await();
    context
        .step()
        .did(
            "Gave " + list + " to " + field + ".",
            "Uploaded " + list,
            field.element().target(),
            null);
  }

  private void openChooser(Field field) {
    if (field.kind().equals("file"))
      context
          .engine()
          .asGesture(
              field.element().frame(),
              () -> field.call("askForFiles", Json.object(), Boolean.class));
    else new Pointer(context).clickQuietly(field.element().ref());
  }
}
