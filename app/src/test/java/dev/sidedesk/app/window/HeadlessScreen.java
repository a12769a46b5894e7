package dev.sidedesk.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.MethodModel;
import java.lang.invoke.MethodHandles;
import java.util.Set;

/**
 * Switches off the frame buffer of JavaFX's headless platform. The platform copies each frame to it
 * with an allocation for every pixel, which takes four fifths of a window test's processor time.
 * Frames are still rendered, and {@code Node.snapshot} works. Only a robot's screen capture stays
 * blank.
 */
final class HeadlessScreen {
  private static final String PACKAGE = "com.sun.glass.ui.headless.";
  private static final Set<String> WRITERS = Set.of("blit", "clearRect");

  private HeadlessScreen() {}

  /** Defines the platform's window class with empty writers. It must run before JavaFX starts. */
  static void dropFrames() throws IOException, ReflectiveOperationException {
    Class<?> neighbour =
        Class.forName(
            PACKAGE + "HeadlessWindowManager", false, HeadlessScreen.class.getClassLoader());
    ClassModel window;
    try (InputStream bytes = neighbour.getResourceAsStream("HeadlessWindow.class")) {
      window = ClassFile.of().parse(bytes.readAllBytes());
    }
    assertThat(window.methods())
        .as("the methods of this JavaFX's HeadlessWindow")
        .map(method -> method.methodName().stringValue())
        .containsAll(WRITERS);
    ClassTransform emptyWriters =
        (type, element) -> {
          if (element instanceof MethodModel method
              && WRITERS.contains(method.methodName().stringValue()))
            type.withMethodBody(
                method.methodName(),
                method.methodType(),
                method.flags().flagsMask(),
                CodeBuilder::return_);
          else type.with(element);
        };
    MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup())
        .defineClass(ClassFile.of().transformClass(window, emptyWriters));
  }
}
