"""Builds a tower through `afford mcp` with the official Python client, and prints what it saw as JSON."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult


async def main(mode, command, *args):
    forms, moves = [], []

    async def approve(_context, params):
        forms.append(params.message)
        return ElicitResult(action="accept", content={"approve": True})

    async def note(_progress, _total, message):
        moves.append(message)

    server = StdioServerParameters(command=command, args=list(args), env=dict(os.environ))
    async with Client(server, mode=mode, elicitation_callback=approve) as client:
        look = await client.call_tool("look")
        ids = [it["id"] for it in look.structured_content["objects"]]
        plan = await client.call_tool("plan", {"goal": {"stack": ids}})
        request = {"plan": plan.structured_content["plan"], "wait": 600}
        result = await client.call_tool("execute", request, progress_callback=note)
        seen = {"version": client.protocol_version, "picture": look.content[1].mime_type, "forms": forms}
        print(json.dumps({**seen, "moves": moves, "result": result.structured_content}))


asyncio.run(main(*sys.argv[1:]))
