// What is done in each stack. ENTRY stands for a text that the app stores.
// A step is one of type, click, choose and reload. `until` is a text that an agent would wait for.

/** The stacks whose `sources` are mutated. */
export const mutated = {
  sveltekit: {
    sources: ["src/routes/+page.server.js", "src/routes/+page.svelte"],
    steps: [
      { type: ["Note", "ab"] },
      { click: "Add", until: "Too short" },
      { type: ["Note", "ENTRY"] },
      { click: "Add", until: "ENTRY" },
      { reload: true },
    ],
  },
  nuxt: {
    sources: ["app/pages/index.vue", "server/api/tasks.js"],
    steps: [
      { type: ["Task", "ab"] },
      { click: "Add", until: "Too short" },
      { type: ["Task", "ENTRY"] },
      { click: "Add", until: "Saved" },
      { reload: true },
    ],
  },
  "react-router": {
    sources: ["app/routes/home.jsx", "app/routes/about.jsx", "app/ui/button.jsx", "app/root.jsx"],
    steps: [
      { click: "Invite" },
      { type: ["Name", "ab"] },
      { click: "Send", until: "Too short" },
      { type: ["Name", "ENTRY"] },
      { choose: ["Role", "editor"] },
      { click: "Send", until: "Invited" },
      { reload: true },
      { click: "About", role: "link", until: "Contact us" },
    ],
  },
  workspaces: {
    sources: ["apps/web/App.jsx", "apps/api/server.js", "packages/ui/Button.jsx"],
    passwords: ["wrong-one", "hunter2"],
    steps: [
      { type: ["Name", "Annika"] },
      { type: ["Password", "wrong-one"] },
      { click: "Sign in", until: "Wrong password" },
      { type: ["Password", "hunter2"] },
      { click: "Sign in", until: "Feed: online" },
      { type: ["Message", "ENTRY"] },
      { click: "Send", until: "ENTRY" },
      { click: "Cart" },
      { reload: true, until: "Feed: online" },
    ],
  },
  astro: {
    sources: ["src/components/Signup.jsx", "src/pages/api/join.js"],
    steps: [{ type: ["Email", "ENTRY@example.test"] }, { click: "Join", until: "Welcome" }],
  },
};

/** Stacks that are only saved, replayed and exported. */
export const plain = {
  django: {
    steps: [
      { type: ["Title:", "Dune"] },
      { click: "Add", until: "Already listed" },
      { type: ["Title:", "ENTRY"] },
      { click: "Add" },
      { type: ["Search", "dun"] },
    ],
  },
  php: {
    steps: [{ type: ["Entry", "ab"] }, { click: "Sign" }, { type: ["Entry", "ENTRY"] }, { click: "Sign" }],
  },
  hugo: { steps: [{ type: ["Filter", "Pea"] }, { click: "Pears", role: "link" }] },
  angular: {
    steps: [
      { type: ["Quantity", "0"], role: "spinbutton" },
      { click: "Order" },
      { type: ["Quantity", "3"], role: "spinbutton" },
      { click: "Order" },
    ],
  },
};

/** The steps with a text in place of ENTRY. */
export const entering = (steps, text) => JSON.parse(JSON.stringify(steps).replaceAll("ENTRY", text));

/** A step as the fields of a call. */
export function fieldsOf({ type, click, choose, role, until }) {
  const action = type
    ? { into: `${role ?? "textbox"} "${type[0]}"`, type: type[1] }
    : click
      ? { click: `${role ?? "button"} "${click}"` }
      : choose
        ? { into: `combobox "${choose[0]}"`, select: choose[1] }
        : { go: "reload" };
  return { ...action, wait_for: until };
}
