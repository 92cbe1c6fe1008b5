import { build } from "../lib/turbo.js";

// The CLI bundles the libraries from their sources, so it needs no other build.
export default { title: "Building coop", after: ["dependencies"], run: () => build("--filter=@coop/cli") };
