#!/usr/bin/env bash
# debian_sources.sh FOLDER PACKAGE...: unpacks each source package into FOLDER/PACKAGE, from the mirrors that apt
# already uses. It needs no root, and leaves apt's own lists alone.
set -euo pipefail
mkdir -p "$1"
cd "$1"
work=$(mktemp -d "$PWD/apt.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{parts,lists/partial,cache}

# shellcheck source=/dev/null
release=$(. /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016 # apt fills these in.
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
    grep -E " $release(-security)? (main|universe)$" | sort -u >"$work/sources.list"
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update

for package in "${@:2}"; do
    (cd "$work" && "${apt[@]}" source --only-source --download-only "$package" >/dev/null)
    dpkg-source --no-check --no-copy -q -x "$work/${package}"_*.dsc "$work/unpacked" >/dev/null
    rm -rf "$package"
    mv "$work/unpacked" "$package"
done
