"""Installs Python from conda-forge: install_python.py FOLDER VERSION. It runs on the image's own Python."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(folder: str, version: str) -> None:
    wanted = [f"python={version}", "pip"]
    records = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
