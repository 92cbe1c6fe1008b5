packages:
  - packages/*
  - tools/*

savePrefix: ""

allowBuilds:
  cpu-features: false
  esbuild: false
  pnpm: true
  protobufjs: false
  ssh2: false

minimumReleaseAgeExclude:
  - js-yaml@4.4.0
