#!/usr/bin/env bash
# Made tables/ and released/ with Kith 0.1 (commit 7aa04ab), on AVX-512. Never run it with a later build:
# the files are the record of what that release wrote. All data is synthetic.
# AVX2 gives the same bytes. Example.java.txt holds the programs of that release's docs/api.md.
#
# Usage: make.sh CHECKOUT_OF_THE_RELEASE
set -euo pipefail
release=$(realpath "$1")
fixtures=$(dirname "$(realpath "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$release/kith" generate --edges 400 --degree 10 --survey 0.4 --events 1600 --groups --subtypes --interactions 3 --out tables -q
(
  cd tables
  rm .*.generated
  mv labels.csv subtypes.csv
  cut -d, -f1-3 subtypes.csv >labels.csv
  # Text ids, with a reverse arc for every third edge.
  awk -F, 'NR == 1 { print "source,target,calls"; next }
    { print "u" $1 ",u" $2 "," $3; if (NR % 3 == 0) print "u" $2 ",u" $1 "," $4 }' edges.csv >arcs.csv
  awk 'BEGIN { print "source,target"; for (i = 1; i < 80; i++) print i "," (i * 7) % 79 + 1 }' >pairs.csv
  sed -E '2,$s/[0-9]+/u&/g' pairs.csv >arc-pairs.csv
  printf '%s\n' 5 43 >exclude.txt
  printf '%s\n' 7 31 42 >seeds.txt
  printf '%s\n' pattern,type 'family|cousins|家,family' 'department|team|部|公司,colleague' 'class|alumni|班|同学,schoolmate' >rules.csv
)

mkdir out
ln -s out released
grep -v '^#' "$fixtures/commands.txt" | while read -r name arguments; do
  # shellcheck disable=SC2086 # The arguments are split at spaces.
  "$release/kith" $arguments --threads 2 --quiet --summary "./out/$name.summary.json" >stdout </dev/null || [[ $name == failure ]]
  [[ $arguments != *--json* ]] || mv stdout "out/$name.json"
done
# One store keeps the release's cached work, which later builds must tolerate.
rm -rf out/generated out/{plain,events,directed}/work
find out -maxdepth 1 -type f \( -name '*xgb*.model' -o -name '*.json' -size +8k \) -exec gzip -9n {} +

awk '/^```/ { inside = $0 == "```java"; blocks += inside; next }
  BEGIN { print "import module java.base;\nimport dev.kith.*;\nimport dev.kith.api.*;\nimport dev.kith.storage.api.*;\n\nvoid main() {" }
  inside && !(blocks == 1 && $0 == "}") { print }
  END { print "}\n}" }' "$release/docs/api.md" >"$fixtures/Example.java.txt"

rm -rf "$fixtures"/{tables,released}
mv tables "$fixtures/tables"
mv out "$fixtures/released"
