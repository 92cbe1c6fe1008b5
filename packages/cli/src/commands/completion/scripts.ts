// Each script hands the words up to the cursor to `coop __complete`, which answers with lines of `VALUE<tab>DESCRIPTION`.
// So a script never goes out of date. With no answer, the shell completes file names.

const bash = `_coop() {
  local line=\${COMP_LINE:0:COMP_POINT} words value
  read -ra words <<< "$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  # Bash replaces only what follows the word's last : = or @, which it passes as $2.
  local current=\${words[\${#words[@]} - 1]}
  local kept=\${current%"$2"}
  COMPREPLY=()
  while IFS=$'\\t' read -r value _; do
    COMPREPLY+=("\${value#"$kept"}")
  done < <(command coop __complete -- "\${words[@]:1}" 2>/dev/null)
}
complete -o default -F _coop coop`;

const zsh = `#compdef coop
_coop() {
  local value description
  local -a candidates
  command coop __complete -- "\${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null |
    while IFS=$'\\t' read -r value description; do
      candidates+=("\${value//:/\\\\:}\${description:+:$description}")
    done
  _describe coop candidates || _files
}
if [[ $funcstack[1] == _coop ]]; then _coop "$@"; else compdef _coop coop; fi`;

const fish = `function __coop_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l candidates (command coop __complete -- $words[2..] "$current" 2>/dev/null)
    if set -q candidates[1]
        printf '%s\\n' $candidates
    else
        __fish_complete_path "$current"
    end
end
complete -c coop -f -a '(__coop_complete)'`;

export const scripts = { bash, zsh, fish };
