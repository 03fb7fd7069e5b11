import { report } from "./query.js";

report().then((text) => postMessage(text));
