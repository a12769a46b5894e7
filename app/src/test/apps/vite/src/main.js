import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { mount } from "svelte";
import { createApp } from "vue";
import App from "./App.jsx";
import Badge from "./Badge.vue";
import Chip from "./Chip.svelte";

createRoot(document.getElementById("root")).render(createElement(App));
createApp(Badge).mount("#vue");
mount(Chip, { target: document.getElementById("svelte") });
