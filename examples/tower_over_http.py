"""Builds a tower through `afford serve`: AFFORD_TOKEN=... python3 tower_over_http.py URL BOTTOM ... TOP"""

import json
import os
import sys
import uuid
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

url, *blocks = sys.argv[1:]


def call(path: str, body: object = None, key: str | None = None) -> Any:
    headers = {"Authorization": f"Bearer {os.environ['AFFORD_TOKEN']}", "Content-Type": "application/json"}
    if key:
        headers["Idempotency-Key"] = key
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(url + path, data, headers), timeout=60) as response:
            return json.load(response)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["reason"])


# If the reply is lost, send the request again with the same key: the task still runs once.
task = call("/tasks", {"goal": {"stack": blocks}}, key=str(uuid.uuid4()))
while task["status"] in ("queued", "running", "awaiting_approval"):
    task = call(f"/tasks/{task['id']}?wait=30")

for step in task["steps"]:
    print(step["words"])
print(task["status"], task.get("reason", ""))
sys.exit(task["status"] != "done")
