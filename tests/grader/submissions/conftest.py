import io
import tarfile

import pytest


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture(scope="session")
def tarred():
    """The bytes of a tar archive. A member is its content, or a `TarInfo`."""

    def make(files, mode="w"):
        with tarfile.open(fileobj=(packed := io.BytesIO()), mode=mode) as archive:
            for name, content in files.items():
                info = content if isinstance(content, tarfile.TarInfo) else tarfile.TarInfo(name)
                data = b"" if info is content else as_bytes(content)
                info.size = len(data)
                archive.addfile(info, io.BytesIO(data))
        return packed.getvalue()

    return make
