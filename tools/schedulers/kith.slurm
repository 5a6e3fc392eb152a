#!/usr/bin/env bash
#SBATCH --job-name=kith
#SBATCH --requeue
#SBATCH --kill-on-invalid-dep=yes
#
# Submits a whole run as a chain of Slurm jobs, each pass as an array of shards, and prints the last job's id.
#
#   kith.slurm FOLDER SHARDS LABELS --edges FILE [other options of kith ingest]
#
# All nodes must see FOLDER, the tables and the packaged command, which is $KITH or else `kith` on the PATH.
# $METHOD chooses the method. $SBATCH_OPTIONS sizes each task, as in "--cpus-per-task=32 --mem=64G".
# Submitting again goes on from whatever is finished.
set -euo pipefail

# Slurm runs this same file for each task.
if [[ ${1:-} == --task ]]; then
  shards=$2
  shift 2
  exec "$@" ${SLURM_CPUS_PER_TASK:+--threads "$SLURM_CPUS_PER_TASK"} ${SLURM_ARRAY_TASK_ID:+--shard "$SLURM_ARRAY_TASK_ID/$shards"}
fi

if (($# < 5)); then
  echo "Usage: $0 FOLDER SHARDS LABELS --edges FILE [other options of kith ingest]" >&2
  exit 2
fi
folder=$1 shards=$2 labels=$3 method=${METHOD:-kith}
shift 3
kith=$(command -v "${KITH:-kith}")
training_passes=$("$kith" passes --method "$method" --training)
prediction_passes=$("$kith" passes --method "$method")
read -ra sizing <<<"${SBATCH_OPTIONS:-}"
(umask 077 && mkdir -p "$folder/logs")

# submit ARRAY ARGUMENTS...: runs kith after the job before it, as an array unless ARRAY is empty.
submit() {
  local array=$1
  shift
  last=$(sbatch --parsable "${sizing[@]}" --output="$folder/logs/%A-%a.log" ${array:+--array="$array"} \
    ${last:+--dependency="afterok:${last%%;*}"} "$0" --task "$shards" "$kith" "$@")
}

last=
common=(--store "$folder/store" --labels "$labels" --model "$folder/ties.model")
train=(train "${common[@]}" --method "$method")
predict=(predict "${common[@]}" --out "$folder/predictions.csv")

submit "" ingest "$@" --store "$folder/store"
for pass in $training_passes; do
  submit "1-$shards" "${train[@]}" --pass "$pass"
done
submit "" "${train[@]}"
for pass in $prediction_passes; do
  [[ $pass == rows ]] || submit "1-$shards" "${predict[@]}" --pass "$pass"
done
# One task writes one table, and names any shard that is missing.
submit "" "${predict[@]}" --pass rows --summary "$folder/summary.json"
echo "$last"
