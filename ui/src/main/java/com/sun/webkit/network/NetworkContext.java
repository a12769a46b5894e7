package com.sun.webkit.network;

import com.sun.webkit.WebPage;
import dev.sidedesk.ui.webview.PageLoad;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the class that WebKit calls for every load. JavaFX's own loaders offer an h2c
 * upgrade that hangs Vite, or else refuse PATCH, drop DELETE's body and hold a stream back until 40
 * KB have come; and neither says which page is asking. Native code calls these methods by name.
 */
final class NetworkContext {
  private NetworkContext() {}

  static boolean canHandleURL(String url) {
    return url.matches("(?is)(https?|about|data|blob):.*");
  }

  static @Nullable URLLoaderBase fwkLoad(
      WebPage page,
      boolean asynchronous,
      String url,
      String method,
      String headers,
      FormDataElement @Nullable [] form,
      long target) {
    if (url.startsWith("about:") || url.startsWith("data:")) {
      URLLoader own =
          new URLLoader(
              page,
              ByteBufferPool.newInstance(40 * 1024),
              asynchronous,
              url,
              method,
              headers,
              new FormDataElement[0],
              target);
      if (asynchronous) Thread.startVirtualThread(own);
      else own.run();
      return asynchronous ? own : null;
    }
    Loader loader = new Loader(url, target);
    loader.cancel =
        PageLoad.start(page, asynchronous, method, url, headers, () -> body(form), loader);
    return asynchronous ? loader : null;
  }

  private static byte @Nullable [] body(FormDataElement @Nullable [] form) throws IOException {
    if (form == null) return null;
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (FormDataElement part : form) {
      part.open();
      try {
        part.getInputStream().transferTo(body);
      } finally {
        part.close();
      }
    }
    return body.toByteArray();
  }

  private static final class Loader extends URLLoaderBase implements PageLoad.WebKit {
    /** Only the FX thread uses it, and WebKit copies what it is given. */
    private static final ByteBuffer BUFFER = ByteBuffer.allocateDirect(PageLoad.CHUNK);

    private final String url;
    private final long target;
    private Runnable cancel = () -> {};

    Loader(String url, long target) {
      this.url = url;
      this.target = target;
    }

    @Override
    protected void fwkCancel() {
      cancel.run();
    }

    @Override
    public void sent(long bytes) {
      twkDidSendData(bytes, bytes, target);
    }

    @Override
    public void redirect(int status, String headers) {
      twkWillSendRequest(status, "", "", -1, headers, url, target);
    }

    @Override
    public void respond(String from, int status, String type, long length, String headers) {
      twkDidReceiveResponse(status, type, "", length, headers, from, target);
    }

    @Override
    public void data(byte[] bytes, int length) {
      twkDidReceiveData(BUFFER.clear().put(bytes, 0, length), 0, length, target);
    }

    @Override
    public void finish() {
      twkDidFinishLoading(target);
    }

    @Override
    public void fail(String message) {
      twkDidFail(com.sun.webkit.LoadListenerClient.CONNECTION_REFUSED, url, message, target);
    }
  }
}
