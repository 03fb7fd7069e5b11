import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import sirv from "sirv";
import type { FileReport } from "./report.ts";

/** Tests have no time limit, as in Node. This one is for a browser that never opens the page. */
const START_MINUTES = 5;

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
    const timer = setTimeout(() => reject(new Error("the browser did not open the page")), START_MINUTES * 60_000);
    timer.unref();
    server.on("request", async (request, response) => {
      if (request.url === "/lifeline") {
        // This response never ends, so its connection closes only if the page crashes.
        clearTimeout(timer);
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
