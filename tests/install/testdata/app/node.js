import { report } from "./query.js";

console.log(await report());
// This timer fires only if something else keeps the process running.
setTimeout(() => process.exit(1), 30_000).unref();
