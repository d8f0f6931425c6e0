// Serves the page on localhost. Usage: node web/serve.js [PORT]
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);
const TYPES = {
  html: "text/html; charset=utf-8",
  css: "text/css; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  wgsl: "text/plain; charset=utf-8",
  wasm: "application/wasm",
};
const FOLDERS = ["/web/", "/js/dist/", "/examples/"];

async function respond(request, response) {
  const [path] = request.url.split("?");
  if (path === "/") return response.writeHead(302, { location: "/web/index.html" }).end();
  const [, extension] = path.match(/^(?:\/[\w-]+)+\.(\w+)$/) ?? [];
  const allowed = Object.hasOwn(TYPES, extension) && FOLDERS.some((name) => path.startsWith(name));
  const body = allowed && (await readFile(new URL(`.${path}`, root)).catch(() => false));
  if (!body) return response.writeHead(404).end("Not found\n");
  response.writeHead(200, { "content-type": TYPES[extension] }).end(body);
}

export function serve(port) {
  const server = createServer(respond);
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      resolve({ server, url: `http://127.0.0.1:${server.address().port}` });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    const { url } = await serve(Number(process.argv[2] ?? 8080));
    console.log(`Open ${url}/ in a browser with WebGPU. Ctrl-C stops the server.`);
  } catch (error) {
    console.error(`${error.message}\nChoose another port: make web PORT=8081`);
    process.exitCode = 1;
  }
}
