import { resolve } from "node:path";
import { library } from "../../tsup.base.ts";
import { buildPage } from "./build-page.ts";

export default {
  ...library,
  // The type check is a step of its own. Repeating it here would only slow the build.
  dts: { compilerOptions: { noCheck: true } },
  onSuccess: () => buildPage(resolve("."), resolve("dist")),
};
