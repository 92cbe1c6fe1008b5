export { listRepositories, openRepository, type Repository, rememberRepository } from "./known.ts";
