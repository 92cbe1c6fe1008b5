import { run } from "../lib/run.js";

export default {
  title: "Building",
  after: ["dependencies"],
  run: () => run("turbo", ["run", "build", "--output-logs=errors-only"]),
};
