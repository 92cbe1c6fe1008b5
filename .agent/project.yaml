# The tests start boxes of their own, so they cannot run in one. CI runs them.
gate: sh -c "npm run lint && npm run typecheck"

box:
  egress: filtered
  copy:
    - node_modules
    - packages/agents/node_modules
    - packages/cli/node_modules
    - packages/context-router/node_modules
    - packages/dashboard/node_modules
    - packages/policy-scan/node_modules
    - packages/sandbox/node_modules
    - packages/tasks/node_modules
    - packages/workflows/node_modules
    - tools/testkit/node_modules
  env:
    pnpm_config_verify_deps_before_run: "false"
    TURBO_TELEMETRY_DISABLED: "1"
