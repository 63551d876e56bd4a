"""The requests that the page makes: for its views, for news, and for the learner's few commands."""

import asyncio
import json
from collections.abc import AsyncIterator
from http import HTTPStatus
from threading import Event

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from gridcoach.core.errors import InputError
from gridcoach.core.text import printable
from gridcoach.ui.commands import COMMANDS, Fields
from gridcoach.ui.practice import Practice
from gridcoach.ui.views.form import preview
from gridcoach.ui.views.shell import shell, view_at
from gridcoach.ui.views.status import progress_view

_NEWS_SECONDS = 0.05


def application(practice: Practice, stop: Event) -> Starlette:
    def page(request: Request) -> Response:
        with practice.lock:
            practice.language.hear_browser(request.headers.get("accept-language", ""))
        return HTMLResponse(shell())

    def view(request: Request) -> Response:
        with practice.lock:
            return JSONResponse(view_at(practice, request.query_params.get("at", "")))

    def events(request: Request) -> Response:
        return StreamingResponse(_news(practice, stop), media_type="text/event-stream")

    def obey(name: str, body: bytes) -> str | None:
        with practice.changing():
            return COMMANDS[name](practice, Fields(body))

    async def command(request: Request) -> Response:
        if (name := request.path_params["name"]) not in COMMANDS:
            return Response(status_code=HTTPStatus.NOT_FOUND)
        try:
            return JSONResponse({"go": await run_in_threadpool(obey, name, await request.body())})
        except ClientDisconnect:
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        except InputError as error:
            return PlainTextResponse(printable(str(error)), HTTPStatus.BAD_REQUEST)

    async def form_preview(request: Request) -> Response:
        try:
            fields = Fields(await request.body())
        except ClientDisconnect:
            return Response(status_code=HTTPStatus.BAD_REQUEST)
        return JSONResponse(await run_in_threadpool(preview, fields["sample"], fields["format"]))

    routes = [Route("/", page), Route("/view", view), Route("/events", events)]
    posted = {"/do/{name}": command, "/preview": form_preview}
    return Starlette(
        routes=[*routes, *(Route(path, reply, methods=["POST"]) for path, reply in posted.items())]
    )


async def _news(practice: Practice, stop: Event) -> AsyncIterator[str]:
    """Each event is the whole state, so a page that has missed some loses nothing."""
    told = None
    while not stop.is_set():
        state = practice.revision, practice.last_save, practice.running
        if state != told:
            revision, saved, running = told = state
            progress = running and {"file": running.file_id, "html": progress_view(running)}
            yield f"data: {json.dumps({'revision': revision, 'saved': saved, 'progress': progress})}\n\n"
        await asyncio.sleep(_NEWS_SECONDS)
