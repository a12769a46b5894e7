package dev.sidedesk.security.secret;

import dev.sidedesk.call.OutputFilter;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Masks in a text every saved secret and key that this process has loaded. */
public final class KnownSecrets implements UnaryOperator<String> {
  private final Redactor redactor = new Redactor();

  /** Reads a caller's secrets again, since another process saves them. */
  public KnownSecrets learn(Map<String, String> env) {
    Secrets saved = Secrets.of(env);
    saved.all().forEach(secret -> redactor.hide(secret.value(), secret.placeholder()));
    Stream.of(saved.key().orElse(""), env.getOrDefault("OPENROUTER_API_KEY", ""))
        .filter(key -> key.length() > 11)
        .forEach(key -> redactor.hide(key, "(key)"));
    return this;
  }

  @Override
  public String apply(String text) {
    return redactor.apply(text);
  }

  public OutputFilter filter() {
    return new OutputFilter(this);
  }
}
