package dev.sidedesk.page.net;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import okhttp3.HttpUrl;

/** The Content Security Policies of a tab's latest documents that have any. */
public final class DocumentPolicies {
  private static final int KEPT = 300;

  private final SequencedMap<String, List<ContentPolicy>> policies = new LinkedHashMap<>();

  synchronized void keep(HttpUrl document, List<ContentPolicy> given) {
    String address = document.newBuilder().fragment(null).toString();
    if (given.isEmpty()) policies.remove(address);
    else policies.putLast(address, given);
    if (policies.size() > KEPT) policies.pollFirstEntry();
  }

  /** Whether a document's answer had a content security policy. */
  public boolean hasAny(String document) {
    return !of(document).isEmpty();
  }

  /** The policies that a document's answer had in its headers. */
  synchronized List<ContentPolicy> of(String document) {
    return HttpUrl.parse(document) instanceof HttpUrl url
        ? policies.getOrDefault(url.newBuilder().fragment(null).toString(), List.of())
        : List.of();
  }
}
