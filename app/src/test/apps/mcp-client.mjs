// Drives `sidedesk mcp` with the TypeScript SDK's client, and prints what each call gave.
import { execFileSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const command = process.argv[2];
const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["mcp", "--as", "o"], env: process.env }));

async function call(name, args) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  console.log(isError ? "ERROR" : "ok", ...content.map((block) => block.text ?? block.mimeType));
}

console.log((await client.listTools()).tools.map((tool) => tool.name).join());
await call("open", { url: "p.html" });
await call("act", { tab: "w1", click: "e1" });
await call("screenshot", { tab: "w1" });
await call("comments", { id: "c1", reply: "done", resolve: true });
await call("open", { kind: "terminal", run: "kept=42" });
process.kill(JSON.parse(execFileSync(command, ["serve", "status", "--json"])).pid, "SIGKILL");
await call("look", { tab: "t1" });
await call("act", { tab: "t1", run: "echo =$kept" });
await client.close();
