package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.sun.webkit.WebPage;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Private members of JavaFX that there is no other way to. */
final class Internals {
  private Internals() {}

  static Object invoke(Object target, String name) {
    try {
      Method method = target.getClass().getDeclaredMethod(name);
      method.setAccessible(true);
      return requireNonNullElse(method.invoke(target), true);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX has no " + name, e);
    }
  }

  static void invokeStatic(Class<?> type, String name) {
    try {
      Method method = type.getDeclaredMethod(name);
      method.setAccessible(true);
      method.invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX has no " + name, e);
    }
  }

  /** With no target, the field is static. */
  static void set(Class<?> type, @Nullable Object target, String name, Object value) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      field.set(target, value);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX has no " + name, e);
    }
  }

  static Object field(Object target, String name) {
    return field(target.getClass(), target, name);
  }

  static Object field(Class<?> type, Object target, String name) {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field.get(target);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX has no " + name, e);
    }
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
    try {
      Field field = WebPage.class.getDeclaredField(name);
      field.setAccessible(true);
      Object original = field.get(page);
      field.set(
          page,
          java.lang.reflect.Proxy.newProxyInstance(
              WebPage.class.getClassLoader(),
              new Class<?>[] {field.getType()},
              (_, method, arguments) -> {
                Object result =
                    overrides.handle(
                        method.getName(), requireNonNullElse(arguments, new Object[0]));
                if (result instanceof Around around)
                  return around.run(() -> method.invoke(original, arguments));
                return PASS.equals(result) ? method.invoke(original, arguments) : result;
              }));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX has no " + name, e);
    }
  }

  static void initialize(Class<?> type) {
    try {
      Class.forName(type.getName());
    } catch (ClassNotFoundException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
