#!/bin/sh
# Stands in for Apple's `container`, which needs a Mac. It takes only the flags that Apple's command reference lists for
# each command, and has Docker, whose flags of those names mean the same, carry them out.
only() {
  allowed=$1
  shift
  for word; do
    case $word in --*) case " $allowed " in *" $word "*) ;; *) echo "Unknown option '$word'" >&2 && exit 64 ;; esac ;; esac
  done
}
case $1 in
  run)
    only "--detach --name --init --cap-drop --user --network --ulimit --memory --cpus --label --volume --entrypoint" "$@"
    exec docker "$@" ;;
  exec)
    only "--interactive --user --workdir" "$@"
    exec docker "$@" ;;
  delete)
    only "--force" "$@"
    shift
    exec docker rm "$@" ;;
  image) exec docker image inspect --format '[{"index": {"digest": "{{.Id}}"}}]' "$3" ;;
  *) exit 64 ;;
esac
