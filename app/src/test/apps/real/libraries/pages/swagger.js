import SwaggerUI from "swagger-ui-dist/swagger-ui-es-bundle.js";
import "swagger-ui-dist/swagger-ui.css";

const content = { "application/json": { schema: { type: "object", example: { name: "Rex" } } } };
const post = { summary: "Add a pet", requestBody: { content }, responses: { 200: { description: "Added" } } };
SwaggerUI({
  dom_id: "#root",
  validatorUrl: null,
  spec: { openapi: "3.0.0", info: { title: "Pets", version: "1" }, paths: { "/echo": { post } } },
});
