"""The audit's route: keep uploaded logs in a private folder for just as long as the audit runs."""

import asyncio
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.datastructures import FormData, UploadFile

from cardodds.errors import OptionError
from cardodds.web import bodies, tasks
from cardodds.web.limits import Refusal
from cardodds.web.replies import Reply
from cardodds.web.routes import Wanted
from cardodds.web.worker import Channel

_FILE_FIELDS = ("files", "counts")
_LISTS = ("check", "define", "setting")
_REPORT_FORMATS = ("json", "text", "html", tasks.STREAM)
_LONGEST_NAME = 50


def form_schema() -> dict[str, Any]:
    """For OpenAPI. The form is read by hand, as FastAPI's own reading stops at 1,000 files."""
    schema = bodies.Audit.model_json_schema()
    file = {"type": "string", "format": "binary"}
    schema["properties"] |= {"files": {"type": "array", "items": file}, "counts": file}
    return {"requestBody": {"content": {"multipart/form-data": {"schema": schema}}}}


async def audit(request: Request, form: Wanted) -> Response:
    """Audit the logs sent as `files`, or published `counts`, as `cardodds audit` does."""
    pools = request.app.state.pools
    pools.counting.check_room()
    if form.format not in _REPORT_FORMATS:
        raise Refusal(422, f"an audit has no {form.format} form", "Use json, text or html.")
    async with request.form(max_files=pools.counting.limits.upload_files) as sent:
        body = _fields(sent)
        folder = tempfile.TemporaryDirectory(prefix="cardodds-upload-", ignore_cleanup_errors=True)
        try:
            logs, counts = await asyncio.to_thread(_save, sent, Path(folder.name))
        except BaseException:
            folder.cleanup()
            raise
    task = partial(_audit, folder.name, logs, counts, body, form)
    return Reply(pools, task, form.stream, folder.cleanup)


def _fields(sent: FormData) -> bodies.Audit:
    """A form sends its empty boxes too, and those mean the default."""
    fields: dict[str, Any] = {}
    for name in sent:
        if name in _LISTS:
            fields[name] = [each for each in sent.getlist(name) if each]
        elif name not in _FILE_FIELDS and sent[name] != "":
            fields[name] = sent[name]
    try:
        return bodies.Audit.model_validate(fields, strict=False)
    except ValidationError as error:
        faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from None


def _save(sent: FormData, folder: Path) -> tuple[list[str], str | None]:
    """The names in the folder of the logs, and of any file of counts."""
    copies: Counter[str] = Counter()
    logs = [_save_one(upload, folder, copies) for upload in sent.getlist("files")]
    counts = [_save_one(upload, folder, copies) for upload in sent.getlist("counts")]
    if not logs and not counts:
        raise OptionError("there is nothing to audit", hint="Send logs in the form's field files.")
    if len(counts) > 1:
        raise OptionError("an audit takes one file of counts")
    return logs, counts[0] if counts else None


def _save_one(upload: UploadFile | str, folder: Path, copies: Counter[str]) -> str:
    """Reports quote the name, so it stays near the sender's, but can name no other folder."""
    if isinstance(upload, str):
        raise OptionError("files and counts take uploaded files, not text or paths")
    name = _plain_name(upload.filename or "")
    path = folder / name
    while path.exists():
        copies[name] += 1
        path = folder / f"{Path(name).stem} ({copies[name] + 1}){Path(name).suffix}"
    try:
        with path.open("xb") as file:
            shutil.copyfileobj(upload.file, file)
    except OSError as error:
        raise Refusal(507, f"cannot store {name}: {error.strerror}") from None
    return path.name


def _plain_name(sent: str) -> str:
    """
    >>> _plain_name("C:/hands/May: week 1.txt"), _plain_name("..")
    ('May_ week 1.txt', 'upload')
    """
    last_part = re.split(r"[/\\]", sent)[-1]
    name = re.sub(r"[^\w .,()+#&=-]", "_", last_part)
    # Keep the end, where the suffix is.
    return name[-_LONGEST_NAME:].strip(". ") or "upload"


def _audit(
    folder: str,
    logs: Sequence[str],
    counts: str | None,
    body: bodies.Audit,
    form: tasks.Form,
    channel: Channel,
) -> tasks.Output | None:
    from cardodds.fairness.api import audit

    options = body.model_dump(exclude={"game", "game_text"})
    with chdir(folder):  # So that the report names each file without the temporary folder.
        report = audit(logs, counts=counts, game=body.rules(), progress=channel.progress, **options)
    if not form.stream:
        return tasks.written(report, form)
    channel.tell(progress={"label": "drawing the report", "done": None})
    channel.tell(view={"page": report.to_html(), "data": report.to_dict()})
    return None
