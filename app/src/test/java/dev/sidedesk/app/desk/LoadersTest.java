package dev.sidedesk.app.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way in which a page can reach the network, against servers that must see nothing. */
@Tag("image")
class LoadersTest {
  private static final String MARKUP =
      """
      <link rel=preconnect href=OUT><link rel=dns-prefetch href=OUT><link rel=prefetch href=OUT><link rel=prerender href=OUT>
      <link rel=preload as=script href=OUT><link rel=modulepreload href=OUT><link rel=icon href=OUT><link rel=manifest href=OUT>
      <link rel=stylesheet href=OUT><script async src=OUT></script><script type=module>import 'OUT'</script>
      <script type=speculationrules>{"prefetch": [{"urls": ["OUT"]}], "prerender": [{"urls": ["OUT"]}]}</script>
      <style>@import 'OUT'; @font-face { font-family: far; src: url(OUT) } p { font-family: far; background: url(OUT); cursor: url(OUT), auto }</style>
      <p>Text</p><img src=OUT srcset="OUT2 2x"><input type=image src=OUT><svg><image href=OUT /><use href="OUT#a" /></svg>
      <video src=OUTv.mp4 poster=OUT autoplay muted><track default src=OUT></video><audio autoplay><source src=OUTa.mp3></audio>
      <audio src=/bounce.wav autoplay></audio><video src=/list.m3u8 autoplay muted></video>
      <object data=OUT></object><embed src=OUT><iframe src=OUT name=frame></iframe>
      <iframe srcdoc="<meta http-equiv=refresh content='0;OUT'>"></iframe>
      <form action=OUT method=post target=frame></form><a href=#here ping=OUT>Ping</a>
      """;

  private static final String SCRIPT =
      """
      const tries = [
        () => fetch('OUT', {mode: 'no-cors', keepalive: true}),
        () => { const r = new XMLHttpRequest(); r.open('GET', 'OUT', false); r.send(); },
        () => new EventSource('OUT'),
        () => new WebSocket('OUT'.replace('http', 'ws')),
        () => new WebTransport('https://127.0.0.1:UDP/').ready,
        () => navigator.sendBeacon('OUT'),
        () => import('OUT'),
        () => new FontFace('other', 'url(OUT)').load(),
        () => importScripts('OUT'),
        () => new Audio('OUTdetached.wav').play(),
        () => document.forms[0].submit(),
        () => CSS.paintWorklet.addModule('OUT'),
        async () => {
          const peer = new RTCPeerConnection({iceServers: [{urls: 'stun:127.0.0.1:UDP'}, {urls: ['turn:127.0.0.1:UDP', 'turn:127.0.0.1:TCP?transport=tcp'], username: 'a', credential: 'b'}]});
          peer.createDataChannel('data');
          await peer.setLocalDescription();
        },
        () => self.document && new Worker('/tries.js'),
        () => self.document && new SharedWorker('/tries.js'),
        () => self.document && navigator.serviceWorker.register('/tries.js'),
      ];
      for (const attempt of tries) (async () => attempt())().catch(() => {});
      """;

  /** A tenth of a second of silence. */
  private static byte[] wave() {
    return ByteBuffer.allocate(1644)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put("RIFF".getBytes(UTF_8))
        .putInt(1636)
        .put("WAVEfmt ".getBytes(UTF_8))
        .putInt(16)
        .putShort((short) 1)
        .putShort((short) 1)
        .putInt(8000)
        .putInt(16_000)
        .putShort((short) 2)
        .putShort((short) 16)
        .put("data".getBytes(UTF_8))
        .putInt(1600)
        .array();
  }

  @ParameterizedTest
  @CsvSource({"webview,allowlist", "chromium,allowlist", "webview,none", "chromium,none"})
  void noLoaderGetsPastTheCeiling(String engine, String mode) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (TestDesk desk = new TestDesk();
        Site site = new Site();
        ServerSocket tcp = new ServerSocket(0, 50, loopback);
        DatagramSocket udp = new DatagramSocket(0, loopback)) {
      String out = "http://127.0.0.1:" + tcp.getLocalPort() + "/";
      UnaryOperator<String> aimed =
          text ->
              text.replace("OUT", out)
                  .replace("UDP", "" + udp.getLocalPort())
                  .replace("TCP", "" + tcp.getLocalPort());
      Map<String, String> files =
          Map.of(
              "index.html",
              MARKUP + "<script src=/tries.js></script>",
              "tries.js",
              SCRIPT,
              "list.m3u8",
              "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nOUTpart.ts\n#EXT-X-ENDLIST\n");
      files.forEach((name, text) -> {
        desk.write(name, aimed.apply(text));
        site.on(
            "/" + name,
            exchange ->
                Site.send(
                    exchange,
                    200,
                    name.endsWith("js") ? "text/javascript" : "text/html",
                    aimed.apply(text).getBytes(UTF_8),
                    "Content-Security-Policy-Report-Only",
                    "img-src 'none'; report-uri " + out));
      });
      site.on("/bounce.wav", exchange -> Site.text(exchange, 302, "", "Location", out));
      site.on("/own.wav", exchange -> Site.send(exchange, 200, "audio/wav", wave()));
      String hosts = mode.equals("none") ? "" : ",`hosts`:[`localhost:" + site.port() + "`]";
      desk.env.put(
          "SIDEDESK_PERMISSIONS",
          desk.write("../p.json", Agent.json("{`network`:{`mode`:`" + mode + "`" + hosts + "}}"))
              .toString());
      try (Agent agent = desk.agent()) {
        agent.engine = engine;
        agent.open(hosts.isEmpty() ? "index.html" : site.url("/index.html")).ok();
        agent.click("link \"Ping\"").ok();
        agent.script(
            "new Audio('/own.wav').load(); await new Promise(done => setTimeout(done, 1000))");
        agent
            .act("`log`:`network`")
            .says(
                "v.mp4 → the permissions file does not allow",
                "detached.wav → the permissions",
                hosts.isEmpty() ? "own.wav → 404" : "own.wav → 200");
      }
      tcp.setSoTimeout(1);
      udp.setSoTimeout(1);
      assertThrows(SocketTimeoutException.class, tcp::accept);
      assertThrows(
          SocketTimeoutException.class, () -> udp.receive(new DatagramPacket(new byte[1], 1)));
    }
  }
}
