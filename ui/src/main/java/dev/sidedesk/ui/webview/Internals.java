package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.sun.webkit.WebPage;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Private members of JavaFX that there is no other way to. */
final class Internals {
  private Internals() {}

  static Object invoke(Object target, String name) {
    return invoke(target.getClass(), target, name);
  }

  /** With no target, the method is static. */
  static Object invoke(Class<?> type, @Nullable Object target, String name) {
    return access(
        name, () -> requireNonNullElse(open(type.getDeclaredMethod(name)).invoke(target), true));
  }

  /** With no target, the field is static. */
  static void set(Class<?> type, @Nullable Object target, String name, Object value) {
    access(
        name,
        () -> {
          open(type.getDeclaredField(name)).set(target, value);
          return value;
        });
  }

  static Object field(Object target, String name) {
    return field(target.getClass(), target, name);
  }

  static Object field(Class<?> type, Object target, String name) {
    return access(name, () -> open(type.getDeclaredField(name)).get(target));
  }

  /** What a replaced client does. It returns {@link #PASS} to leave a call to the original. */
  interface Overrides {
    @Nullable Object handle(String method, Object[] arguments);
  }

  static final Object PASS = new Object();

  /** What an override returns to run the original inside work of its own. */
  interface Around {
    @Nullable Object run(Callable<@Nullable Object> original) throws Exception;
  }

  /** Puts overrides in front of one of a page's clients, which has no setter. */
  static void override(WebPage page, String name, Overrides overrides) {
    Object original = field(page, name);
    Class<?>[] type = {access(name, () -> WebPage.class.getDeclaredField(name).getType())};
    InvocationHandler handler =
        (_, method, arguments) -> {
          Object result =
              overrides.handle(method.getName(), requireNonNullElse(arguments, new Object[0]));
          if (result instanceof Around around)
            return around.run(() -> method.invoke(original, arguments));
          return PASS.equals(result) ? method.invoke(original, arguments) : result;
        };
    set(
        WebPage.class,
        page,
        name,
        Proxy.newProxyInstance(WebPage.class.getClassLoader(), type, handler));
  }

  static void initialize(Class<?> type) {
    access(type.getName(), () -> Class.forName(type.getName()));
  }

  private interface Access<T> {
    T run() throws ReflectiveOperationException;
  }

  private static <T> T access(String member, Access<T> access) {
    try {
      return access.run();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX has no " + member, e);
    }
  }

  private static <T extends AccessibleObject> T open(T member) {
    member.setAccessible(true);
    return member;
  }
}
