export default {
  forTests: true,
  programs: {
    curl: "curl",
    debootstrap: "debootstrap",
    dockerd: "docker.io",
    fish: "fish",
    "git-lfs": "git-lfs",
    gpg: "gnupg",
    "gpg-agent": "gnupg",
    ip: "iproute2",
    iptables: "iptables",
    ps: "procps",
    rg: "ripgrep",
    script: "bsdutils",
    "ssh-keygen": "openssh-client",
    zsh: "zsh",
  },
};
