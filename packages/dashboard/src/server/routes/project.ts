import { fetchCustomModels, listAgents, listPresets } from "@coop/workflows/agent";
import { allowHosts } from "@coop/workflows/net";
import { refreshBadges } from "@coop/workflows/pr";
import { describeProblem, listDecisions, listTasks, openQueue } from "@coop/workflows/tasks";
import { Hono } from "hono";
import { input, words } from "../input.ts";
import type { InProject } from "../scope.ts";

export const project = new Hono<InProject>()
  .get("/agents", (c) => c.json({ agents: listAgents(c.var.project) }))

  .get("/presets", async (c) => c.json({ presets: await listPresets(c.var.project) }))

  /** Null unless the account has a base URL of its own. Asking that server may take a while. */
  .get("/custom-models", input("query", { target: words }), async (c) =>
    c.json({ models: (await fetchCustomModels(c.var.project, c.req.valid("query").target)) ?? null }),
  )

  .get("/tasks", async (c) => {
    const { project } = c.var;
    const [{ tasks, problems }, decisions] = await Promise.all([listTasks(project), listDecisions(project)]);
    return c.json({ tasks, decisions, problems: problems.map(describeProblem) });
  })

  .post("/tasks/:id/answer", input("json", { answer: words }), async (c) =>
    c.json(await openQueue(c.var.project).unblock(c.req.param("id"), c.req.valid("json").answer)),
  )

  /** Asks GitHub at most once a minute. The badges then come with the list of forks. */
  .post("/badges", async (c) => {
    await refreshBadges(c.var.project);
    return c.json({});
  })

  .post("/network/allow", input("json", { host: words }), async (c) =>
    c.json({ rules: await allowHosts(c.var.project, [c.req.valid("json").host]) }),
  );
