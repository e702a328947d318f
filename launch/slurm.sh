#!/bin/bash
# Runs `eval` as a Slurm job array, one shard a task. Submit it from the project's folder, on a shared file system:
#
#   sbatch --array=1-8 launch/slurm.sh results/sweep paper --model qwen3:4b-instruct --seeds 32
#   deno task eval merge results/sweep/shard-* --out results/sweep/whole
#
# The first argument is the folder for the shards, and the rest are those of `eval`. With an Ollama model, each task
# starts an Ollama of its own on loopback, with the models in OLLAMA_MODELS. To use servers that are already running,
# list their addresses in OLLAMA_HOSTS, with spaces between them. A task that is run again goes on where it ended;
# to run only some again, give their numbers to --array and the whole count as SHARDS.
#
#SBATCH --job-name=afford-eval
#SBATCH --requeue
set -euo pipefail

fail() {
  echo "$1" >&2
  exit 2
}

[[ $# -ge 1 && -n ${SLURM_ARRAY_TASK_ID:-} ]] || fail "Usage: sbatch --array=1-N launch/slurm.sh FOLDER [SUITE] [OPTIONS]"
folder=$1
shift
shard=$SLURM_ARRAY_TASK_ID
[[ -n ${SHARDS:-} || $SLURM_ARRAY_TASK_COUNT -eq $SLURM_ARRAY_TASK_MAX ]] ||
  fail "Number the array from 1 with no gaps, or set SHARDS to the number of shards in all."
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
cores=${SLURM_CPUS_PER_TASK:-1}

model=none
option=' --model[ =]([^ ]+)'
if [[ " $* " =~ $option ]]; then model=${BASH_REMATCH[1]}; fi

start_ollama() {
  command -v ollama >/dev/null || fail "ollama is not on this node's PATH. Install it, or set OLLAMA_HOSTS."
  local log="$folder/ollama-$shard.log"
  mkdir -p "$folder"
  : >"$log"
  # Port 0 lets the system choose, so tasks that share a node never collide.
  OLLAMA_HOST=127.0.0.1:0 OLLAMA_NO_CLOUD=1 OLLAMA_NOPRUNE=1 ollama serve >>"$log" 2>&1 &
  server=$!
  trap 'kill "$server"' EXIT
  for _ in {1..120}; do
    OLLAMA_HOST=$(sed -n 's/.*Listening on \(127\.0\.0\.1:[0-9]*\).*/\1/p' "$log")
    [[ -z $OLLAMA_HOST ]] || return 0
    sleep 1
  done
  fail "Ollama did not start. See $log"
}

workers=1
if [[ $model =~ ^(none|recording|simulated)(:|$) ]]; then
  workers=$cores
elif [[ $model != openai:* ]]; then
  read -ra hosts <<<"${OLLAMA_HOSTS:-}"
  if [[ ${#hosts[@]} -gt 0 ]]; then
    OLLAMA_HOST=${hosts[(shard - 1) % ${#hosts[@]}]}
  else
    start_ollama
    export AFFORD_LLM_THREADS=${AFFORD_LLM_THREADS:-$cores}
  fi
  export OLLAMA_HOST
  echo "Shard $shard/$shards asks Ollama at $OLLAMA_HOST"
fi

deno task --quiet eval --workers "$workers" "$@" --shard "$shard/$shards" --out "$folder/shard-$shard"
