// A WebSocket server that tells what the handshake carried, then echoes.
import { WebSocketServer } from "ws";

const server = new WebSocketServer({
  host: "127.0.0.1",
  port: 0,
  handleProtocols: (offered) => [...offered].pop(),
});
server.on("listening", () => console.log(`port ${server.address().port}.`));
server.on("connection", (socket, request) => {
  socket.send(`${request.headers.origin} ${request.headers.cookie}`);
  socket.on("message", (data, binary) =>
    String(data) === "bye" ? socket.close(4001, "done") : socket.send(data, { binary }),
  );
});
