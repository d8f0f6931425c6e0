import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error("install chromium, or set CHROMIUM to a Chrome or Chromium program");
  return path;
}

export const launch = (...more) =>
  chromium.launch({
    executablePath: findChromium(),
    args: ["--enable-unsafe-webgpu", "--disable-quic", ...more],
  });

/** A page, and a list of the errors and warnings on its console, where WebGPU's go too. */
export async function newPage(browser) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
  page.setDefaultTimeout(120_000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) complaints.push(message.text());
  });
  return { page, complaints };
}
