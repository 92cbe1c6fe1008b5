import type { Listing } from "../box/hidden/walk.ts";

/** A smaller part is searched sooner than a process could be started for it. */
const FEWEST_ENTRIES = 200;
const MOST_FOLDERS = 16;
/** This process clears up meanwhile, which takes as long as searching this many entries. */
const OWN_SHARE = 3000;

interface Folder {
  path: string;
  /** At any depth. */
  entries: number;
  folders: Folder[];
}

/** Folders that between them hold up to half of a tree, leaving out node_modules. None lies in another. */
export function halfOf(listing: Listing): string[] {
  const tree = weigh("", listing);
  const chosen: string[] = [];
  let room = (tree.entries - OWN_SHARE) / 2;
  const choose = ({ folders }: Folder) => {
    for (const folder of folders.toSorted((a, b) => b.entries - a.entries)) {
      if (folder.entries < FEWEST_ENTRIES || chosen.length === MOST_FOLDERS) return;
      if (folder.entries > room) choose(folder);
      else {
        chosen.push(folder.path);
        room -= folder.entries;
      }
    }
  };
  choose(tree);
  return chosen;
}

function weigh(path: string, { n = 0, f = [] }: Listing): Folder {
  const folders = f
    .filter(([name]) => name !== "node_modules")
    .map(([name, listing]) => weigh(path ? `${path}/${name}` : name, listing));
  return { path, folders, entries: folders.reduce((sum, { entries }) => sum + entries, n) };
}
