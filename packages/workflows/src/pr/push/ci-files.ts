const FOLDERS =
  /^\.(github\/(workflows|actions|scripts)|gitlab|circleci|buildkite|teamcity|woodpecker|semaphore|tekton|ci)(\/|$)/i;
const FILES =
  /(^|\/)(\.?(gitlab-ci|travis|drone|cirrus|woodpecker|appveyor|azure-pipelines[^/]*|bitbucket-pipelines|cloudbuild|buildspec|codecov|action)\.ya?ml|Jenkinsfile[^/]*)$/i;

/** Whether a file tells CI what to run or what passes. CI runs such a change with the repository's secrets. */
export function isCiFile(path: string): boolean {
  return path === ".github" || FOLDERS.test(path) || FILES.test(path);
}
