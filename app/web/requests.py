"""Reading a request within limits, and refusing one in words."""

import asyncio
import json

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from swordmaster.files.documents import ModelT, checked, parse_json
from swordmaster.files.errors import InputError
from swordmaster.web.store import StoreError

MAX_UPLOAD = 10_000_000
MAX_JSON = 1_000_000
UPLOAD_SECONDS = 60


async def read_body(request: Request, limit: int = MAX_UPLOAD) -> bytes:
    too_big = HTTPException(413, f"that is over the limit of {limit // 1000:,} kB; send less")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_big
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_big
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "the upload did not arrive whole; send it again") from None
    return bytes(body)


async def read_json(request: Request, model: type[ModelT], limit: int = MAX_JSON) -> ModelT:
    try:
        given = parse_json((await read_body(request, limit)).decode(), "the request")
        json.dumps(given, ensure_ascii=False).encode()  # JSON can spell half a character
    except (UnicodeError, RecursionError):
        raise InputError("the request: is not text; send JSON in UTF-8") from None
    return checked(model, given, "the request")


def refusal(status: int, message: str, **more: object) -> JSONResponse:
    printable = message.encode(errors="replace").decode()
    return JSONResponse({"error": printable, **more}, status)


async def answer_error(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        response = refusal(error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response
    return refusal(error.status if isinstance(error, StoreError) else 400, str(error))
