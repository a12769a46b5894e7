// A scripted model on loopback, in the wire formats of Claude Code and of Codex.
import { once } from "node:events";
import { createServer } from "node:http";
import { text as bodyOf } from "node:stream/consumers";

let ids = 0;

const anthropic = {
  news: ({ messages }) => messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1),
  events({ tool, input }, asked) {
    const name = `mcp__${JSON.stringify(asked).includes("mcp__plugin_sidedesk_sidedesk__act") ? "plugin_sidedesk_" : ""}sidedesk__${tool}`;
    const usage = { input_tokens: 1, output_tokens: 1 };
    return [
      {
        type: "message_start",
        message: {
          id: `m${++ids}`,
          type: "message",
          role: "assistant",
          model: "scripted",
          content: [],
          usage,
        },
      },
      {
        type: "content_block_start",
        index: 0,
        content_block: tool
          ? { type: "tool_use", id: `toolu_${ids}`, name, input: {} }
          : { type: "text", text: "" },
      },
      {
        type: "content_block_delta",
        index: 0,
        delta: tool
          ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
          : { type: "text_delta", text: "Finished." },
      },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

const openai = {
  news: ({ input }) =>
    input.slice(
      input.findLastIndex(({ role, type }) => role === "assistant" || type === "function_call") + 1,
    ),
  events: ({ tool, input }) => [
    { type: "response.created", response: { id: `r${++ids}` } },
    {
      type: "response.output_item.done",
      item: tool
        ? {
            type: "function_call",
            call_id: `call_${ids}`,
            namespace: "mcp__sidedesk",
            name: tool,
            arguments: JSON.stringify(input),
          }
        : {
            type: "message",
            role: "assistant",
            id: `m${ids}`,
            content: [{ type: "output_text", text: "Finished." }],
          },
    },
    { type: "response.completed", response: { id: `r${ids}` } },
  ],
};

/** `mind` gets what is new since the model last spoke, as JSON, and gives a tool call or {} to end the turn. */
export async function model(mind) {
  const server = createServer(async (request, response) => {
    const body = await bodyOf(request);
    const format = { "/v1/messages": anthropic, "/v1/responses": openai }[request.url.split("?")[0]];
    if (!format || !body) return response.writeHead(404).end();
    const asked = JSON.parse(body);
    // Requests with no tools are the host's own, such as for a title.
    const move =
      asked.tools?.length && !asked.text?.format ? await mind(JSON.stringify(format.news(asked))) : {};
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      format
        .events(move, asked)
        .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
        .join(""),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
