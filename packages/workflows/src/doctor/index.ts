export { type Finding, runDoctor } from "./doctor.ts";
