import { scratchProject } from "@coop/testkit/project";
import { onEachRuntime } from "@coop/testkit/runtimes";
import { expect, test } from "vitest";
import { COMMIT, withLoop } from "./support.ts";

onEachRuntime(({ env }) => {
  test.each([
    [
      "a fork",
      [
        ["fork", "f", "--loop"],
        ["fork", "merge", "f", "--yes"],
      ],
    ],
    ["the checkout", [["loop"]]],
  ])("a task in %s is tried again, past its leftover child, and done", async (_, commands) => {
    const command = `sleep 1000 & ${COMMIT}; grep -qs failed "$COOP_TASK_DIR/log.md"`;
    const { repo, coopOk, states } = withLoop(scratchProject(undefined, env), { work: { command } }, { a: [] });
    for (const args of commands) await coopOk(args);
    expect(states()).toEqual({ done: ["a"] });
    expect(repo.read("a.txt")).toBe("work\n");
  });
});
