import * as monaco from "monaco-editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import ScriptWorker from "monaco-editor/language/typescript/ts.worker?worker";

self.MonacoEnvironment = {
  getWorker: (_, label) => (label === "typescript" ? new ScriptWorker() : new EditorWorker()),
};
window.editor = monaco.editor.create(document.getElementById("root"), {
  value: "const a = 1;\n",
  language: "typescript",
});
