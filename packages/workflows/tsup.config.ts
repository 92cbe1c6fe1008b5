import { library } from "../../tsup.base.ts";
import { esbuildValidators } from "./schemas/precompile.ts";

export default { ...library, entry: ["src/*/index.ts"], esbuildPlugins: [esbuildValidators] };
