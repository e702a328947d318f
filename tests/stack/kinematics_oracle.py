"""Prints where yourdfpy puts every link, for each set of joint values in the JSON on standard input."""

import io
import json
import sys

from yourdfpy import URDF


def link_poses(robot: URDF, base: str, values: dict[str, float]) -> dict[str, list[list[float]]]:
    robot.update_cfg(values)
    return {link: robot.get_transform(link, base).tolist() for link in robot.link_map}


def main() -> None:
    answers = []
    for arm in json.load(sys.stdin):
        robot = URDF.load(io.BytesIO(arm["urdf"].encode()), load_meshes=False, mesh_dir=".")
        answers.append([link_poses(robot, arm["base"], values) for values in arm["poses"]])
    json.dump(answers, sys.stdout)


if __name__ == "__main__":
    main()
