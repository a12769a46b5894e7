package dev.sidedesk.app.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.protocol.Internal;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PublicSignaturesTest {
  private static final List<Class<?>> TYPES = Signatures.publicTypes();
  private static Set<String> released;

  @BeforeAll
  static void read() throws IOException {
    released = Set.copyOf(Files.readAllLines(Path.of("src/test/released/signatures.txt")));
  }

  private static boolean isReleased(Class<?> type) {
    return released.contains(Signatures.line(type, "type"));
  }

  @Test
  void everyReleasedDeclarationIsStillThere() {
    Set<String> missing = new TreeSet<>(released);
    TYPES.stream().flatMap(Signatures::of).forEach(missing::remove);
    assertThat(released).hasSizeGreaterThan(1000);
    assertThat(missing).isEmpty();
  }

  @Test
  void noReleasedTypeAsksMoreOfItsImplementations() {
    assertThat(
            TYPES.stream()
                .filter(type -> isReleased(type) && !type.isAnnotation())
                .flatMap(type ->
                    Stream.of(type.getDeclaredMethods())
                        .filter(method -> Modifier.isAbstract(method.getModifiers()))
                        .map(method -> Signatures.line(type, Signatures.of(method))))
                .filter(line -> !released.contains(line)))
        .isEmpty();
  }

  @Test
  void aNewTypeIsInternalUnlessWeMeanToKeepIt() {
    assertThat(
            TYPES.stream()
                .filter(type -> !isReleased(type) && !isInternal(type))
                .map(Class::getSimpleName))
        .containsExactly("ErrorCode");
  }

  private static boolean isInternal(Class<?> type) {
    return type.isAnnotationPresent(Internal.class)
        || type.getPackage().isAnnotationPresent(Internal.class)
        || (type.getEnclosingClass() != null && isInternal(type.getEnclosingClass()));
  }
}
