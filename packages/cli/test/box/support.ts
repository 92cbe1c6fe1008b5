import { once } from "node:events";
import { createServer } from "node:http";
import { scratchProject } from "@coop/testkit/project";
import { onTestFinished } from "vitest";

/** A scratch project with shorthands for a shell script in a box. Boxes have no network unless `env` says so. */
export function boxProject(files?, env = {}) {
  const project = scratchProject(files, { COOP_EGRESS: "none", ...env });
  const inBox = async (command, script, options) =>
    (await project.coopOk([...command, "--", "sh", "-c", script], options)).stdout;
  return {
    ...project,
    sh: (script, options?) => inBox(["run"], script, options),
    forkSh: (name, script, options?) => inBox(["fork", name], script, options),
    json: async (args, options?) => JSON.parse((await project.coopOk([...args, "--json"], options)).stdout),
  };
}

/** A server on the host's loopback, until the test ends. */
export async function loopbackServer(handle = (_request, response) => response.end("served")) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { port, requests, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}` };
}

/** Prints the status of a request through the box's proxy, or 000. */
export const viaProxy = (url) => `curl -s --noproxy '' -o /dev/null -w '%{http_code}\\n' ${url} || true`;
