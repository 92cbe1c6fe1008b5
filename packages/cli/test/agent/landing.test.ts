import { agentBinDir, agentClisAvailable, agentClisDir, agentProject, commitFile } from "@coop/testkit/agents";
import { onEachRuntime } from "@coop/testkit/runtimes";
import { expect, test } from "vitest";

onEachRuntime(({ name, env }) => {
  // The tests' image has no agent in it, and no registry is in reach to build one that has.
  const clis = {
    COOP_RUN_ARGS: `-v ${agentClisDir}:${agentClisDir}:ro`,
    COOP_CLAUDE_CMD: `${agentBinDir}/claude`,
    COOP_CODEX_CMD: `${agentBinDir}/codex`,
  };

  test.skipIf(!agentClisAvailable()).each(["claude", "codex"])(
    "%s commits in a fork, and that lands on a parent that has moved",
    async (agent) => {
      const { coopOk, repo, model } = await agentProject(commitFile("a.txt"), undefined, {
        ...env,
        ...(name === "docker" && clis),
      });
      await coopOk(["fork", "work", agent, "-p", "Add a file about walnuts"]);
      model.script = commitFile("b.txt");
      await coopOk(["fork", "work", "--egress", "filtered", "-p", "And another"]);
      expect(model.requests.at(-1).raw).toContain("walnuts");
      repo.commit("Move on", { "other.txt": "other\n" });

      expect((await coopOk(["fork", "review", "work", "--stat"])).stdout).toMatch(/Add a\.txt/);
      await coopOk(["fork", "merge", "work", "--yes"]);
      expect(repo.git("log", "--format=%s").split("\n")).toEqual(["Add b.txt", "Add a.txt", "Move on", "Start"]);
      expect(repo.read("a.txt")).toBe("a.txt\n");
    },
  );
});

test.skipIf(!agentClisAvailable())(
  "coop <target> passes its arguments on, and the commit comes back to the checkout",
  async () => {
    const { coopOk, repo, model } = await agentProject(commitFile("a.txt"), undefined, {
      COOP_CLAUDE_MODEL: "claude-sonnet-5",
    });
    expect((await coopOk(["claude", "-p", "Add a file", "--egress", "filtered"])).stdout).toBe("Done.\n");
    expect(model.requests[0].body.model).toBe("claude-sonnet-5");
    expect(repo.git("log", "-1", "--format=%s")).toBe("Add a.txt");
  },
);

test("a word that is no command, agent or preset is a usage error with a suggestion", async () => {
  const { coop, home } = await agentProject();
  expect(await coop(["cluade"], { cwd: home })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Did you mean claude?"),
  });
});
