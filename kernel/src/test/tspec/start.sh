# Sourced by each test: puts the packaged command on PATH, and moves to an empty folder.
PATH=$PWD/../../../../target/litmus/bin:$PATH
cd "$(mktemp -d .side_effects/XXXXXX)" || exit

# spec FOLDER LINE... writes FOLDER/test.tspec.
spec() {
    mkdir -p "$1"
    file=$1/test.tspec
    shift
    printf '%s\n' "$@" >"$file"
}
