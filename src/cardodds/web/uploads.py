"""The audit's route: keep uploaded logs in a private folder for just as long as the audit runs."""

import asyncio
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import chdir, closing
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, MultipartState, create_form_parser
from starlette.datastructures import FormData, UploadFile

from cardodds.errors import Error, OptionError
from cardodds.files import why
from cardodds.prose import listed
from cardodds.render.formats import AUDIT_FORMATS
from cardodds.web import bodies, tasks
from cardodds.web.limits import Refusal
from cardodds.web.replies import Reply
from cardodds.web.routes import Wanted
from cardodds.web.worker import Channel

_FILE_FIELDS = ("files", "counts")
_LISTS = ("check", "define", "setting")
_LONGEST_NAME = 50
_NOT_FILES = "files and counts take uploaded files, not text or paths"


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
    if form.format not in (*AUDIT_FORMATS, tasks.STREAM):
        hint = f"Use {listed(AUDIT_FORMATS, last='or')}."
        raise Refusal(422, f"an audit has no {form.format} form", hint)
    folder = tempfile.TemporaryDirectory(prefix="cardodds-upload-", ignore_cleanup_errors=True)
    try:
        sent = _SentForm(Path(folder.name), pools.counting.limits.upload_files)
        await sent.receive(request)
        body = _fields(FormData(sent.fields))
        logs, counts = sent.logs_and_counts()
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
        elif sent[name] != "":
            fields[name] = sent[name]
    try:
        return bodies.Audit.model_validate(fields, strict=False)
    except ValidationError as error:
        faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from None


class _SentForm:
    """Each file is stored and closed as it arrives.

    Starlette's forms keep them all open, and macOS allows a process 256.
    """

    def __init__(self, folder: Path, most_files: int) -> None:
        self.fields: list[tuple[str, str | UploadFile]] = []
        self._folder = folder
        self._most_files = most_files
        self._stored: dict[str, list[str]] = {field: [] for field in _FILE_FIELDS}
        self._copies: Counter[str] = Counter()

    async def receive(self, request: Request) -> None:
        kind = request.headers.get("content-type", "")
        if not kind.lower().startswith("multipart/form-data"):
            raise OptionError(_NOT_FILES, hint="Send them as multipart/form-data.")
        try:
            parser = create_form_parser({"Content-Type": kind.encode()}, self._keep, self._store)
            async for chunk in request.stream():
                await asyncio.to_thread(parser.write, chunk)
            parser.finalize()
        except OSError as error:
            raise Refusal(507, f"cannot store the files: {why(error)}") from None
        except FormParserError as error:
            raise Refusal(400, f"the form cannot be read: {error}") from None
        if parser.parser.state != MultipartState.END:  # type: ignore[union-attr]
            raise Refusal(400, "the request was cut off")

    def logs_and_counts(self) -> tuple[list[str], str | None]:
        """The names in the folder of the logs, and of any file of counts."""
        logs, counts = self._stored["files"], self._stored["counts"]
        if not logs and not counts:
            hint = "Send logs in the form's field files."
            raise OptionError("there is nothing to audit", hint=hint)
        if len(counts) > 1:
            raise OptionError("an audit takes one file of counts")
        return logs, counts[0] if counts else None

    def _keep(self, field: Field) -> None:
        name = _text(field.field_name)
        if name in _FILE_FIELDS:
            raise OptionError(_NOT_FILES)
        self.fields.append((name, _text(field.value)))

    def _store(self, upload: File) -> None:
        with closing(upload):
            field = _text(upload.field_name)
            if field not in _FILE_FIELDS:
                raise Refusal(422, f"{field[:200]} takes no file", "Send logs in the field files.")
            if sum(map(len, self._stored.values())) == self._most_files:
                raise Refusal(400, f"Too many files. The limit is {self._most_files:,}.")
            path = self._free_path(_plain_name(_text(upload.file_name)))
            upload.file_object.seek(0)
            with path.open("xb") as file:
                shutil.copyfileobj(upload.file_object, file)
        self._stored[field].append(path.name)

    def _free_path(self, name: str) -> Path:
        """Reports quote the name, so it stays near the sender's."""
        path = self._folder / name
        while path.exists():
            self._copies[name] += 1
            path = self._folder / f"{Path(name).stem} ({self._copies[name] + 1}){Path(name).suffix}"
        return path


def _text(sent: bytes | None) -> str:
    return (sent or b"").decode(errors="replace")


def _plain_name(sent: str) -> str:
    """A name that can lead to no other folder.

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

    options = body.model_dump(exclude={"game", "game_text", "player"})
    with chdir(folder):  # So that the report names each file without the temporary folder.
        report = audit(logs, counts=counts, game=body.rules(), progress=channel.progress, **options)
    if not form.stream:
        return tasks.written(report, form)
    channel.tell(progress={"label": "drawing the report", "done": None})
    view: dict[str, Any] = {"page": report.to_html(), "data": report.to_dict()}
    if report.ledger.has_betting:
        view["luck"] = _luck(folder, logs, body.player, channel)
    channel.tell(view=view)
    return None


def _luck(folder: str, logs: Sequence[str], player: str | None, channel: Channel) -> dict[str, Any]:
    """A player's all-in luck in the same files, or why there is none. The audit stands anyway."""
    from cardodds.allins.api import NoPlayerError, luck

    channel.tell(progress={"label": "pricing the all-ins", "done": None})
    try:
        with chdir(folder):
            result = luck(logs, player=player)
    except NoPlayerError as error:
        players = [{"name": name, "hands": hands} for name, hands in error.players]
        return {"why_not": error.message, "players": players}
    except Error as error:
        return {"why_not": error.message}
    return {"page": result.to_html(page=True), "data": result.to_dict()}
