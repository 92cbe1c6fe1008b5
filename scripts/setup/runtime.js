// What a box needs where there is no Docker.
export default { programs: { bwrap: "bubblewrap", slirp4netns: "slirp4netns" } };
