// Compiling is a quarter of a short command's time, and Node 20 keeps no compiled code between runs. This takes the place
// of `require` for the bundle's chunks, and keeps V8's code for each beside it, as Python does. Where coop's own folder
// cannot be written, chunks are compiled on every run.
import { accessSync, constants, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

type Require = (id: string) => unknown;

export function chunkLoader(dir: string, requireOther: Require): Require {
  // A chunk's name changes with its content, so only the engine and its flags are left to tell apart.
  const engine = [process.version, process.platform, process.arch, ...process.execArgv, process.env.NODE_OPTIONS];
  const cacheDir = `${dir}/compiled/${engine.join(" ").trim().replace(/\W+/g, "-").slice(0, 200)}`;
  const modules = new Map<string, { exports: unknown }>();

  function compile(id: string): Script {
    const filename = `${dir}/${id.slice("./".length)}`;
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
    const cacheFile = `${cacheDir}/${id}.v8`;
    const cachedData = attempt(() => readFileSync(cacheFile));
    if (cachedData || !attempt(() => accessSync(dir, constants.W_OK) ?? true)) {
      return new Script(source, { filename, cachedData });
    }

    // Left alone, V8 compiles a function only when it is first called, and would save none of them.
    const { setFlagsFromString } = requireOther("node:v8") as typeof import("node:v8");
    setFlagsFromString("--no-lazy");
    const script = new Script(source, { filename });
    setFlagsFromString("--lazy");
    attempt(() => {
      mkdirSync(cacheDir, { recursive: true });
      const draft = `${cacheFile}.${process.pid}`;
      writeFileSync(draft, script.createCachedData());
      renameSync(draft, cacheFile);
    });
    return script;
  }

  return function load(id) {
    if (!/^\.\/[^/]+\.cjs$/.test(id)) return requireOther(id);
    let module = modules.get(id);
    if (!module) {
      module = { exports: {} };
      modules.set(id, module);
      compile(id).runInThisContext()(module.exports, load, module, `${dir}/${id}`, dir);
    }
    return module.exports;
  };
}

/** The cache only saves time, so no fault in it may stop a command. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
