// The regressions for each application, as proxy.js plants them.
export const regressions = {
  swagger: [{ dead: "Execute" }, { fail: "POST /echo" }, { missing: "stored" }],
  antd: [{ dead: "Save" }, { missing: "Give a name" }],
  pdf: [{ dead: "Next" }, { fail: "pdf.worker" }],
  excalidraw: [{ dead: "Arrow" }],
  grid: [{ dead: "Price" }],

  "node-red": [{ fail: "POST /flows" }, { missing: "Successfully deployed" }],
  storybook: [{ dead: "Secondary" }],
  vitepress: [{ route: ["watering", "pruning"] }, { dead: "Search" }],
  django: [
    { fail: "POST /admin/auth/user/add" },
    { redirect: ["/user/\\d+/change/", "/group/"] },
    { missing: "was added successfully" },
  ],
  streamlit: [{ dead: "Compute" }, { fail: "PUT .*upload_file" }],
  oidc: [],
};

/** It changes no text and hides nothing. */
export const restyling = {
  restyle: `html { filter: hue-rotate(80deg) }
    button, [role=button], input[type=submit] { border-radius: 12px !important; letter-spacing: 1px; text-transform: uppercase !important }
    button, a, label, h1, h2, p { font-family: serif !important } label, h1, p { padding-left: 7px !important }`,
};
