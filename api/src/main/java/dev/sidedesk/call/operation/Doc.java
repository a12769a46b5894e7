package dev.sidedesk.call.operation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes an action or one of its fields, once, for the schema, help, MCP and the reference. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT})
public @interface Doc {
  /** The full description. */
  String value();

  /** What MCP's small tool list says; empty where the field's name says enough. */
  String brief() default "";

  /** The only values that a text field takes. */
  String[] choices() default {};

  /** The kinds of tab that the field applies to; empty for all. */
  Kind[] on() default {};

  /** Whether using the field leaves the tab as it was, so that a read-only project allows it. */
  boolean looks() default false;

  /** Whether the field only qualifies an operation, which another field asks for. */
  boolean option() default false;

  /** Whether its text may be a password, and so is recorded only once it went somewhere visible. */
  boolean secret() default false;

  /** A whole call, for an action. */
  String example() default "";
}
