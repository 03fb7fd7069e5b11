// Gives each file of tests a frame, and so a module instance, of its own.
import type { FileReport } from "./report.ts";

await new Promise((resolve) => new EventSource("/lifeline").addEventListener("open", resolve));

for (const file of new URLSearchParams(location.search).get("files")?.split(",") ?? []) {
  const frame = Object.assign(document.createElement("iframe"), { src: `/frame.html?file=${file}` });
  document.body.append(frame);
  const { data } = await new Promise<MessageEvent<FileReport>>((resolve) =>
    addEventListener("message", resolve, { once: true }),
  );
  frame.remove();
  await fetch("/report", { method: "POST", body: JSON.stringify(data) });
}
