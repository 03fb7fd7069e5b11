// Starts a headless browser with a fresh profile, and with no way to reach anything but loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "app.update.auto": false,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "browser.search.update": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
  "browser.safebrowsing.update.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.blockedURIs.enabled": false,
  // A first start would otherwise open pages of its own.
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "browser.shell.checkDefaultBrowser": false,
  // Tests keep the page busy for long.
  "dom.max_script_run_time": 0,
};

const CHROMIUM_FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-gpu",
  "--disable-dev-shm-usage",
  "--no-first-run",
  "--password-store=basic",
  "--use-mock-keychain",
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

function optionsFor(name: string, profile: string): string[] {
  if (name === "chromium") return [`--user-data-dir=${profile}`, ...CHROMIUM_FLAGS];
  const line = (preference: unknown[]) => `user_pref(${preference.map((part) => JSON.stringify(part))});\n`;
  writeFileSync(join(profile, "user.js"), Object.entries(FIREFOX_PREFERENCES).map(line).join(""));
  return ["--new-instance", "--profile", profile];
}

/** A running browser. */
export interface Browser {
  /** Rejects, with the browser's output, once it has ended. */
  crashed: Promise<never>;
  close(): Promise<void>;
}

/** Opens `url` in "chromium" or "firefox", which keeps all its files in the new folder `profile`. */
export function launch(name: string, url: string, profile: string): Browser {
  const program = execFileSync("tools/find-browser", [name], { stdio: ["inherit", "pipe", "inherit"] });
  mkdirSync(profile);
  const child = spawn(`${program}`.trim(), ["--headless", ...optionsFor(name, profile), url], {
    // A release of Firefox heeds "services.settings.server" only with the first of these.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1", MOZ_CRASHREPORTER_DISABLE: "1", TMPDIR: profile },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let output = "";
  child.stderr.on("data", (text) => (output += text));
  const stop = () => child.kill("SIGKILL");
  process.prependOnceListener("exit", stop);
  // Its other processes share the pipe, so this waits for them too.
  const ended = once(child, "close");
  return {
    crashed: ended.then(() => Promise.reject(new Error(`${name} ended early:\n${output}`))),
    async close() {
      stop();
      await ended;
    },
  };
}
