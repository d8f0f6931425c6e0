#!/bin/sh
# Runs the first sample of docs/rust.md as a program outside the checkout: once on the archive that
# `cargo package` makes, and once on the last commit, through git.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

rm -f "$CARGO_TARGET_DIR"/package/prefixa-*.crate
(cd "$root" && cargo package --quiet --locked --no-verify --allow-dirty)
mkdir "$folder/archive"
tar -xzf "$CARGO_TARGET_DIR"/package/prefixa-*.crate -C "$folder/archive" --strip-components 1

depend_on() {
    cargo new --quiet --vcs none "$folder/$1"
    cd "$folder/$1"
    shift
    sed -n '/^use prefixa::{/,/^}/p' "$root/docs/rust.md" >src/main.rs
    # With the same releases and the same profile, wgpu need not be built again.
    cp "$root/Cargo.lock" .
    sed -n '/^\[profile.dev\]/,$p' "$root/Cargo.toml" >>Cargo.toml
    cargo add --quiet prefixa "$@"
    cargo add --quiet pollster@0.4
    cargo run --quiet
    echo "The sample runs after: cargo add prefixa $*"
}

depend_on from-archive --path "$folder/archive"
depend_on from-git --git "file://$root"
