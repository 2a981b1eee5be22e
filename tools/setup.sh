# shellcheck shell=bash
# Shared by the scripts that build: it installs what is missing, and brings a build folder up to date.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages GROUP...: the groups are those of packages.txt.
install_packages() {
  local group package missing=() wanted=() elevate=()
  for group in "$@"; do
    read -r -a wanted < <(sed -n "s/^$group: //p" "$root/tools/packages.txt")
    for package in "${wanted[@]}"; do
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
  done
  ((${#missing[@]} > 0)) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here, so the build needs your system's equivalents of: ${missing[*]}" >&2
    return 0
  fi
  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || elevate=(sudo)
  "${elevate[@]}" apt-get update -qq >&2
  "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  cmake -S "$root" -B "$1" -G Ninja "${@:2}" >/dev/null
}

# build FOLDER TARGET...: silent when there is nothing to do, and never on standard output.
build() {
  ninja -C "$1" -j "$(nproc)" "${@:2}" | { grep --line-buffered -v -e '^ninja: [En]' -e 'Re-checking globbed' >&2 || true; }
}
