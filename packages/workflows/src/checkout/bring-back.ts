import { join } from "node:path";
import { type Loan, openNested, type Repository, type Returned, readReturn, settleLoan } from "@coop/gitops";
import type { Project } from "../config/project.ts";
import { waitForLock } from "../core/lock.ts";
import { describeSettlement } from "./describe.ts";
import { runsDir } from "./runs.ts";

/** What a box did in one private git directory. */
interface Work {
  repository: Repository;
  /** The repository's folder in the checkout, or empty for the checkout itself. */
  folder: string;
  loan: Loan;
  returned: Returned;
}

/** Checks a box's objects and copies them to the repository that was lent. No ref moves. */
export async function readWork(outer: Repository, loan: Loan, folder: string): Promise<Work> {
  const repository = folder === "" ? outer : await openNested(outer, folder);
  if (repository?.gitDir !== loan.gitDir)
    throw new Error(`${loan.workTree} is no longer the repository that was lent.`);
  return { repository, folder, loan, returned: await readReturn(repository, loan) };
}

/** Moves the repository's refs and index as the box did, and tells the user. */
export async function bringBack(project: Project, { repository, folder, loan, returned }: Work): Promise<void> {
  using _oneAtATime = await waitForLock(join(runsDir(project), "settle.lock"));
  const settlement = await settleLoan(repository, loan, returned);
  for (const notice of describeSettlement(settlement, returned, folder)) project.host.notify(notice);
}
