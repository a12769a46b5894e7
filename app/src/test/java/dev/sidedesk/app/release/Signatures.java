package dev.sidedesk.app.release;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The public and protected declarations of some classes, one to a line. */
final class Signatures {
  private Signatures() {}

  /** Our classes in some jars or folders that a program outside their packages can name. */
  static List<Class<?>> publicTypes() {
    return new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sidedesk")
            .stream()
            .<Class<?>>map(JavaClass::reflect)
            .filter(Signatures::isReachable)
            .sorted(Comparator.comparing(Class::getName))
            .toList();
  }

  private static boolean isReachable(Class<?> type) {
    return isOpen(type.getModifiers())
        && (type.getEnclosingClass() == null || isReachable(type.getEnclosingClass()));
  }

  private static boolean isOpen(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  /** What a caller may rely on, inherited methods included. */
  static Stream<String> of(Class<?> type) {
    Stream<String> supertypes =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .filter(Signatures::isReachable)
            .map(parent -> "is " + parent.getName());
    Stream<String> fields =
        Stream.of(type.getDeclaredFields())
            .filter(field -> isOpen(field.getModifiers()))
            .map(field -> field.getName() + ": " + field.getGenericType().getTypeName());
    Stream<String> constructors =
        Stream.of(type.getDeclaredConstructors())
            .filter(each -> isOpen(each.getModifiers()))
            .map(each -> "new" + parameters(each));
    Stream<String> methods =
        Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getMethods()))
            .filter(method ->
                isOpen(method.getModifiers())
                    && !method.isSynthetic()
                    && method.getDeclaringClass().getName().startsWith("dev.sidedesk")
                    && !List.of("equals", "hashCode", "toString").contains(method.getName()))
            .map(Signatures::of);
    return Stream.of(
            Stream.of(Modifier.isFinal(type.getModifiers()) ? "type" : "type extensible", "type"),
            supertypes,
            fields,
            constructors,
            methods)
        .flatMap(lines -> lines)
        .map(line -> line(type, line))
        .distinct()
        .sorted();
  }

  static String of(java.lang.reflect.Method method) {
    return (Modifier.isStatic(method.getModifiers()) ? "static " : "")
        + method.getName()
        + parameters(method)
        + ": "
        + method.getGenericReturnType().getTypeName();
  }

  static String line(Class<?> type, String member) {
    return (type.getName() + " " + member)
        .replaceAll(
            "dev\\.sidedesk\\.|java\\.(lang|util(\\.function)?)\\.|com\\.fasterxml\\.jackson\\.databind\\.(node\\.)?",
            "");
  }

  private static String parameters(java.lang.reflect.Executable executable) {
    return Stream.of(executable.getGenericParameterTypes())
        .map(java.lang.reflect.Type::getTypeName)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  /** Prints the fixture, given a release's jars on the class path. */
  public static void main(String[] arguments) {
    publicTypes().stream().flatMap(Signatures::of).forEach(System.out::println);
  }
}
