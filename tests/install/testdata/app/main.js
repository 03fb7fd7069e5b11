import { report } from "./query.js";

const show = (id, text) => document.getElementById(id).append(text);

report().then((text) => show("page", text));
new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => show("worker", data);
