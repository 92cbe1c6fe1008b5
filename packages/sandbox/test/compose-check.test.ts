import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { checkCompose } from "../src/index.ts";

const scope = { name: "stack", projectDir: "/project", baseDir: "/project/.agent", hidden: ["/project/config/.env"] };
const keysRefusedIn = (yaml) => checkCompose(parse(yaml), scope).map(({ key }) => key);

test("an ordinary stack passes", () => {
  const file = `
    x-shared: { anything: true }
    services:
      db:
        image: postgres:17
        privileged: false
        environment: { POSTGRES_PASSWORD: dev }
        env_file: [db.env, { path: ../more.env }]
        ports: ["127.0.0.1:5432:5432", "[::1]:5433:5432", { target: 80, host_ip: 127.0.0.1 }]
        volumes: [data:/data, /anonymous, "../sql:/init:ro", { type: bind, source: /project/seed, target: /seed }]
        security_opt: ["no-new-privileges:true"]
        deploy: { resources: { limits: { memory: 1g } } }
        healthcheck: { test: pg_isready }
    volumes: { data: }
    networks: { default: { name: stack_default, driver: bridge } }`;
  expect(keysRefusedIn(file)).toEqual([]);
});

test.each([
  "privileged: true",
  "cap_add: [SYS_ADMIN]",
  "network_mode: host",
  "pid: host",
  "ipc: host",
  "uts: host",
  "userns_mode: host",
  "cgroup: host",
  "devices: [/dev/sda]",
  "build: .",
  "extends: { file: other.yml, service: db }",
  "volumes_from: [container:other]",
  "extra_hosts: [host:host-gateway]",
  "post_start: [{ command: id, privileged: true }]",
  "provider: { type: program }",
  "use_api_socket: true",
  "constructor: 1",
  "security_opt: [seccomp=unconfined]",
  "ports: [5432]",
  'ports: ["5432:5432"]',
  'ports: ["0.0.0.0:5432:5432"]',
  "ports: [{ target: 80, published: 80 }]",
  "volumes: [/:/host]",
  "volumes: [../..:/up]",
  "volumes: [/project-other:/other]",
  "volumes: [~/.ssh:/keys]",
  "volumes: [../config:/config]",
  "volumes: [{ type: bind, source: /etc, target: /etc }]",
  "volumes: [{ type: image, source: other, target: /other }]",
  "env_file: /etc/environment",
  "env_file: [{ path: ../config/.env }]",
  "env_file: $HOME/.env",
])("a service with %s is refused by name", (setting) => {
  expect(keysRefusedIn(`services:\n  db:\n    image: db\n    ${setting}`)).toEqual([
    `services.db.${setting.split(":")[0]}`,
  ]);
});

test.each([
  ["include: [other.yml]", "include"],
  ["secrets: { key: { file: /etc/shadow } }", "secrets"],
  ["volumes: { data: { driver_opts: { device: /, o: bind } } }", "volumes.data.driver_opts"],
  ["volumes: { data: { external: true } }", "volumes.data.external"],
  ["volumes: { data: { name: production } }", "volumes.data.name"],
  ["networks: { default: { name: host } }", "networks.default.name"],
  ["networks: { default: { driver: macvlan } }", "networks.default.driver"],
  [
    "services: { db: { deploy: { resources: { reservations: { devices: [] } } } } }",
    "services.db.deploy.resources.reservations",
  ],
])("%s is refused by name", (yaml, key) => {
  expect(keysRefusedIn(yaml)).toEqual([key]);
});

test("whatever else a file holds, a privileged service is found", () => {
  const keys = fc.constantFrom("ports", "volumes", "env_file", "deploy", "security_opt", "networks");
  const anything = fc.dictionary(keys, fc.jsonValue({ maxDepth: 3 }));
  fc.assert(
    fc.property(anything, anything, (top, service) => {
      const problems = checkCompose({ ...top, services: { db: { ...service, privileged: true } } }, scope);
      expect(problems.map(({ key }) => key)).toContain("services.db.privileged");
    }),
    { seed: 5, numRuns: 300 },
  );
});
