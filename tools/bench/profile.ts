import type { Page } from "playwright-core";

const TOP = 15;

/** Runs `work` under the CPU profiler, and returns its result with a line for each function that took most time. */
export async function profiled<T>(page: Page, work: () => Promise<T>): Promise<[T, string[]]> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Profiler.enable");
  await devtools.send("Profiler.setSamplingInterval", { interval: 200 });
  await devtools.send("Profiler.start");
  const result = await work();
  const { profile } = await devtools.send("Profiler.stop");

  const selfHits = new Map<string, number>();
  let total = 0;
  for (const { callFrame, hitCount = 0 } of profile.nodes) {
    const { functionName, url, lineNumber } = callFrame;
    if (functionName === "(idle)") continue;
    const place = url.endsWith(".js") ? `  ${new URL(url).pathname.slice(1)}:${lineNumber + 1}` : "";
    const name = (functionName || "(anonymous)") + place;
    selfHits.set(name, (selfHits.get(name) ?? 0) + hitCount);
    total += hitCount;
  }
  const top = [...selfHits]
    .sort((a, b) => b[1] - a[1])
    .slice(0, TOP)
    .filter(([, hits]) => hits >= total / 200);
  return [result, top.map(([name, hits]) => `${((100 * hits) / total).toFixed(1).padStart(5)}%  ${name}`)];
}
