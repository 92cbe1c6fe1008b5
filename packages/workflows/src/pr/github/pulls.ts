import type { Project } from "../../config/index.ts";
import { CoopError } from "../../core/error.ts";
import type { Target } from "../record.ts";
import type { PullRequest } from "../types.ts";
import { formatAddress } from "./address.ts";
import { webUrl } from "./checks.ts";
import { gh, ghJson } from "./gh.ts";

/** What `gh pr list --json` calls these. */
export interface Pull {
  number: number;
  url: string;
  title: string;
  state: "OPEN" | "CLOSED" | "MERGED";
  isDraft: boolean;
  headRefName: string;
  baseRefName: string;
  createdAt: string;
  isCrossRepository: boolean;
  headRepositoryOwner: { login: string } | null;
}

export type Brief = Pick<PullRequest, "number" | "url" | "title" | "state" | "branch" | "base">;

export interface PullDetails extends Pull {
  headRefOid: string;
  mergeable: "MERGEABLE" | "CONFLICTING" | "UNKNOWN";
  reviewDecision: string;
  reviews: { author: { login: string } | null; state: string; body: string }[] | null;
  statusCheckRollup: RolledUp[] | null;
}

/** A check run has a name, a status and a conclusion. A commit status has a context and a state. */
export type RolledUp = Partial<
  Record<"name" | "workflowName" | "status" | "conclusion" | "detailsUrl" | "context" | "state" | "targetUrl", string>
>;

/** Which pull request is a fork's: the one that is recorded, else one from its branch. */
export interface Wanted {
  target: Target;
  number?: number | undefined;
  /** One that ended before this time belonged to an earlier fork with the same name. */
  since: string;
}

const BRIEF = "number,url,title,state,isDraft,headRefName,baseRefName,createdAt,isCrossRepository,headRepositoryOwner";
const PAGED = "reviews,statusCheckRollup";
const DETAILED = `${BRIEF},headRefOid,mergeable,reviewDecision,${PAGED}`;
const PAGE_SIZE = 100;

/** Without an address, gh works it out from the checkout's remotes. */
const repoFlag = ({ repository }: Target) => (repository ? ["--repo", formatAddress(repository)] : []);

/** In coop's own terms. */
export function briefOf({ number, url, title, state, isDraft, headRefName, baseRefName }: Pull): Brief {
  const states = { OPEN: isDraft ? "draft" : "open", MERGED: "merged", CLOSED: "closed" } as const;
  return { number, url: webUrl(url) ?? "", title, state: states[state], branch: headRefName, base: baseRefName };
}

export async function findPull(project: Project, wanted: Wanted, signal?: AbortSignal): Promise<Brief | undefined> {
  const pull = await find(project, wanted, BRIEF, signal);
  return pull && briefOf(pull);
}

export async function findPullDetails(project: Project, wanted: Wanted, signal?: AbortSignal) {
  const pull = await find<PullDetails>(project, wanted, DETAILED, signal);
  if (!pull || [pull.reviews, pull.statusCheckRollup].every((list) => (list?.length ?? 0) < PAGE_SIZE)) return pull;
  // `pr list` stops after the first page of each; `pr view` reads them all.
  const args = ["pr", "view", `${pull.number}`, ...repoFlag(wanted.target), "--json", PAGED];
  return { ...pull, ...(await ghJson<Partial<PullDetails>>(project, args, { cwd: project.root, signal })) };
}

async function find<T extends Pull>(project: Project, wanted: Wanted, fields: string, signal?: AbortSignal) {
  const { target, number, since } = wanted;
  const args = ["pr", "list", ...repoFlag(target), "--head", target.branch, "--state", "all", "--json", fields];
  // Anyone can open a pull request from a branch with the same name in a copy of their own.
  const ours = (await ghJson<T[]>(project, args, { cwd: project.root, signal })).filter((pull) =>
    target.headOwner
      ? pull.headRepositoryOwner?.login.toLowerCase() === target.headOwner.toLowerCase()
      : !pull.isCrossRepository,
  );
  return (
    ours.find(({ state }) => state === "OPEN") ??
    ours.find((pull) => (number ? pull.number === number : Date.parse(pull.createdAt) >= Date.parse(since)))
  );
}

export interface NewPull {
  title: string;
  body: string;
  draft: boolean;
  signal?: AbortSignal | undefined;
}

/** Opens a pull request for a branch that has been pushed. */
export async function createPull(project: Project, target: Target, pull: NewPull): Promise<Brief> {
  const { title, body, draft, signal } = pull;
  const head = target.headOwner ? `${target.headOwner}:${target.branch}` : target.branch;
  const text = ["--title", title, "--body-file", "-", ...(draft ? ["--draft"] : [])];
  const args = ["pr", "create", ...repoFlag(target), "--base", target.base, "--head", head, ...text];
  const output = await gh(project, args, { cwd: project.root, input: body, signal }).catch((cause) => {
    if (!(cause instanceof CoopError)) throw cause;
    const message = `${target.branch} is pushed, but it has no pull request yet. ${cause.message}`;
    throw new CoopError(cause.code, message, { hint: cause.hint, cause });
  });
  const [url, number] = /https?:\/\/\S+\/pull\/(\d+)/.exec(output) ?? [];
  const { branch, base } = target;
  if (url) return { number: Number(number), url, title, state: draft ? "draft" : "open", branch, base };
  throw new CoopError("gh-failed", `\`gh pr create\` named no pull request: ${output.trim()}`, {
    hint: "Run the command again: it finds the pull request if there is one.",
  });
}
