import { build } from "../lib/turbo.js";

export default { title: "Building the libraries", after: ["cli"], run: () => build("--filter=!@coop/cli") };
