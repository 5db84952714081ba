"""A zip file that is cut off has lost its directory, but each member has a header of its own."""

import mmap
import struct
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, cast

_MARK = b"PK\x03\x04"
_END_MARK = b"PK\x07\x08"
_LAYOUT = struct.Struct("<6xHH4xIIIHH")
_SIZES_FOLLOW, _UTF8_NAME = 0x8, 0x800
_SIZE_IS_ELSEWHERE = 0xFFFFFFFF
_STEP_BYTES = 2**14


class _Header(NamedTuple):
    flags: int
    method: int
    checksum: int
    packed: int
    unpacked: int
    name_bytes: int
    extra_bytes: int


def members(path: Path, check_size: Callable[[int], None]) -> list[zipfile.ZipInfo]:
    """The members that are left, each with the offset of its data as `header_offset`.

    `check_size` is told how much has been unpacked so far.
    """
    found: list[zipfile.ZipInfo] = []
    unpacked = 0
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        at = 0
        while 0 <= (at := data.find(_MARK, at)) <= len(data) - _LAYOUT.size:
            header = _Header(*_LAYOUT.unpack_from(data, at))
            name = data[at + _LAYOUT.size : at + _LAYOUT.size + header.name_bytes]
            encoding = "utf-8" if header.flags & _UTF8_NAME else "cp437"
            member = zipfile.ZipInfo(name.decode(encoding, "replace") or "?")
            member.flag_bits, member.compress_type = header.flags, header.method
            member.header_offset = at + _LAYOUT.size + header.name_bytes + header.extra_bytes
            if header.flags & _SIZES_FOLLOW or header.packed == _SIZE_IS_ELSEWHERE:
                _measure(member, data, check_size, unpacked)
            else:
                member.compress_size, member.file_size = header.packed, header.unpacked
                member.CRC = header.checksum
            at = member.header_offset + member.compress_size
            if at > len(data):
                _cut_short(member, len(data))
            unpacked += member.file_size
            found.append(member)
    return found


def _cut_short(member: zipfile.ZipInfo, end: int) -> None:
    """Keep the sizes in proportion to what is left, and just too large, so that reading fails."""
    left = max(end - member.header_offset, 0) + 1
    member.file_size = min(member.file_size, 100 * left) + 1
    member.compress_size = left


def _measure(
    member: zipfile.ZipInfo, data: mmap.mmap, check_size: Callable[[int], None], before: int
) -> None:
    """Find the sizes of a member whose header does not state them."""
    member.CRC = None  # type: ignore[assignment]  # Nothing to check it against.
    start = member.header_offset
    end = len(data) + 1
    if member.compress_type == zipfile.ZIP_DEFLATED:
        stream = zlib.decompressobj(-zlib.MAX_WBITS)
        with suppress(zlib.error):
            for at in range(start, len(data), _STEP_BYTES):
                piece = data[at : at + _STEP_BYTES]
                member.file_size += len(stream.decompress(piece))
                check_size(before + member.file_size)
                if stream.eof:
                    end = at + len(piece) - len(stream.unused_data)
                    break
    else:
        if (mark := data.find(_END_MARK, start)) >= 0:
            end = mark
        member.file_size = max(end - start, 0)
    member.compress_size = max(end - start, 0)


def opened(path: Path, member: zipfile.ZipInfo) -> IO[bytes]:
    file = path.open("rb")
    file.seek(member.header_offset)
    return cast(IO[bytes], zipfile.ZipExtFile(file, "r", member, None, True))
