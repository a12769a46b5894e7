package dev.sidedesk.protocol;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a released class that must keep its package, though it belongs in a layer above or below.
 * The rule against package cycles leaves out its dependencies.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Internal
public @interface Released {
  /** Why it crosses a layer. */
  String value();
}
