const { readFileSync } = require("node:fs");
const server = require("node:http").createServer((request, response) => {
  if (request.url === "/api/notes") return response.writeHead(201).end(request.headers["x-user"] ?? "Stored");
  const style = request.url.startsWith("/site.css");
  response.writeHead(200, { "Content-Type": style ? "text/css" : "text/html" });
  response.end(readFileSync(style ? "site.css" : "notes.html"));
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/`));
