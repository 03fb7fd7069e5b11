import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import sirv from "sirv";
import type { FileReport } from "./report.ts";

/** How long a page may be silent before it counts as hung. A long run of the model takes what it needs. */
const SILENT_MINUTES = process.env.MODEL_OPERATIONS ? 24 * 60 : 5;

/** The server for one browser's run. */
export interface Session {
  url: string;
  /** Settles when every file has been reported, or when that can no longer happen. */
  finished: Promise<void>;
  close(): void;
}

/** Serves the bundled tests on loopback, and passes on the page's reports. */
export async function openSession(site: string, files: string[], hear: (report: FileReport) => void): Promise<Session> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const [serveFile, waiting] = [sirv(site), new Set(files)];
  const finished = new Promise<void>((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`the page hung in ${[...waiting][0]}`)), SILENT_MINUTES * 60_000);
    timer.unref();
    server.on("request", async (request, response) => {
      timer.refresh();
      if (request.url === "/lifeline") {
        // This response never ends, so its connection closes only if the page crashes.
        response.on("close", () => reject(new Error(`the page ended during ${[...waiting][0]}`)));
        response.setHeader("Content-Type", "text/event-stream").write(":\n\n");
      } else if (request.url === "/report") {
        const report = (await json(request)) as FileReport;
        response.end();
        hear(report);
        waiting.delete(report.file);
        if (waiting.size === 0) resolve();
      } else serveFile(request, response);
    });
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?files=${files}`,
    finished,
    close: () => server.close().closeAllConnections(),
  };
}
