import { resolve } from "node:path";
import { library } from "../../tsup.base.ts";
import { buildPage } from "./build-page.ts";

export default { ...library, onSuccess: () => buildPage(resolve("."), resolve("dist")) };
