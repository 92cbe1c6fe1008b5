import { join } from "node:path";
import { lendRepository, openRepository, readReturn, settleLoan } from "@coop/gitops";
import { Repo, scratchUser } from "@coop/testkit/scratch";
import fc from "fast-check";
import { expect, test } from "vitest";

const branch = fc.constantFrom("main", "topic", "topic/inner", "coop");
const action = fc.oneof(
  { weight: 3, arbitrary: fc.constant(["commit"]) },
  fc.constant(["commit", "--amend"]),
  fc.constant(["reset", "--soft", "HEAD~"]),
  fc.constant(["switch", "--detach"]),
  branch.map((name) => ["switch", "--force-create", name]),
  branch.map((name) => ["branch", "--force", name]),
);
const actions = fc.array(action, { maxLength: 5, size: "max" });

function perform(repo, who, steps) {
  for (const [index, args] of steps.entries()) {
    try {
      repo.git(...args, ...(args[0] === "commit" ? ["--allow-empty", "--message", `${who} ${index}`] : []));
    } catch {
      // Git refuses some steps in some states, and then changes nothing.
    }
  }
}

const commitsOn = (repo, ...revisions) => repo.git("rev-list", ...revisions).split("\n");

test("whatever owner and borrower do, neither loses a commit, and settling twice changes nothing more", async () => {
  const property = fc.asyncProperty(actions, actions, async (ownerSteps, borrowerSteps) => {
    const { dir, env } = scratchUser();
    const owner = Repo.init(join(dir, "app"), env);
    for (const message of ["One", "Two"]) owner.commit(message);
    const lent = commitsOn(owner, "HEAD");
    const repository = await openRepository(owner.path, env);
    const loan = await lendRepository(repository, { dir: join(dir, "loan"), objectsAt: repository.commonDir }).fill();
    const borrower = new Repo(owner.path, { ...env, GIT_DIR: join(loan.dir, "git") });
    perform(owner, "Owner", ownerSteps);
    perform(borrower, "Borrower", borrowerSteps);
    const borrowed = commitsOn(borrower, "--branches", "HEAD").filter((commit) => !lent.includes(commit));
    const owned = commitsOn(owner, "--branches", "HEAD");

    const settle = async () => {
      await settleLoan(repository, loan, await readReturn(repository, loan));
      return [owner.git("for-each-ref"), owner.read(".git/HEAD")];
    };
    const settled = await settle();
    expect(commitsOn(owner, "--branches", "HEAD")).toEqual(expect.arrayContaining(owned));
    expect(commitsOn(owner, "--branches")).toEqual(expect.arrayContaining(borrowed));
    expect(await settle()).toEqual(settled);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});
